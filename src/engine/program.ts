import type { Program } from "../model/model.ts";
import type { Declaration } from "../model/views.ts";
import type { ClassIndex } from "./class_index.ts";
import type { Machine } from "./machine.ts";
import { viewOfDefinition } from "./views/declaration.ts";

const MAX_COMPOSITION_ROUNDS = 3;

/** The code of some projects, as a model's `scan` sees it. */
export function programOf(m: Machine, index: ClassIndex, projects: string[], files: string[]): Program {
  const own = new Set(files);
  const filesMentioning = (pattern: RegExp) => files.filter((file) => pattern.test(m.sources.text(file)));
  const classesMentioning = (pattern: RegExp) =>
    [...new Set(filesMentioning(pattern).flatMap((file) => index.classesIn(file)))].map((type) => viewOfDefinition(m, type));

  function classesAnnotated(...names: string[]): Declaration[] {
    const found = new Set<Declaration>();
    for (let wanted = names, round = 0; wanted.length > 0 && round < MAX_COMPOSITION_ROUNDS; round++) {
      const pattern = new RegExp(`(?:@|\\[|, ?)(?:\\w+[.\\\\])*(?:${wanted.join("|")})(?:Attribute)?\\b`);
      const classes = classesMentioning(pattern).filter((type) => !found.has(type) && type.annotation(...names));
      for (const type of classes) found.add(type);
      wanted = classes.filter((type) => type.has("annotation")).map(({ name }) => name);
    }
    return [...found].filter((type) => !type.has("annotation"));
  }

  return {
    projects,
    filesMentioning,
    classesMentioning,
    classesAnnotated,
    classesExtending: (...names) => index.extending(names, (file) => own.has(file)).map((type) => viewOfDefinition(m, type)),
    functionsMentioning: (pattern) =>
      [
        ...filesMentioning(pattern).flatMap((file) => index.declaredIn(file)).filter(({ kind }) => kind === "function")
          .map((value) => viewOfDefinition(m, value)),
        ...classesMentioning(pattern).filter((type) => type.mentions(pattern))
          .flatMap((type) => type.methods.filter(({ site }) => site.file === type.site.file)),
      ].filter((declaration) => declaration.mentions(pattern)),
  };
}
