import type { Program } from "../adapter/adapter.ts";
import type { Declaration, Names } from "../adapter/views.ts";
import type { CallNode } from "../ir/nodes.ts";
import { spotsNamed, valueUnder } from "../symbols/name_pattern.ts";
import { hintsIn, renamesIn } from "../symbols/renamed_imports.ts";
import { isCalled, type Spot } from "../symbols/spots.ts";
import type { ClassIndex } from "./class_index.ts";
import type { Machine } from "./machine.ts";
import { viewOfDefinition } from "./views/declaration.ts";
import { viewOfWritten, viewOfWrittenCall } from "./views/unrun.ts";

const MAX_COMPOSITION_ROUNDS = 3;

/** The code of some projects, as an adapter's `scan` sees it. */
export function programOf(m: Machine, index: ClassIndex, projects: string[], files: string[]): Program {
  const own = new Set(files);
  const renames = (file: string) => renamesIn(m.symbols, file).size > 0;
  const hasHint = (file: string, hint: RegExp) =>
    m.sources.recall.of(m.sources.text(file), `has ${hint.source}`, () => hint.test(m.sources.text(file))) ||
    (renames(file) && hintsIn(m.symbols, file, new RegExp(hint, "g")).length > 0);
  // Text only chooses what is parsed. What the declarations hold decides.
  const filesHinting = (hint: RegExp) => files.filter((file) => hasHint(file, hint));
  const classesIn = (paths: string[]) =>
    [...new Set(paths.flatMap((file) => index.classesIn(file)))].map((type) => viewOfDefinition(m, type));

  const functionsIn = (paths: string[]) =>
    paths.flatMap((file) => index.declaredIn(file)).filter(({ kind }) => kind === "function")
      .map((value) => viewOfDefinition(m, value));

  /** The functions that call a decorator, and so may be one. */
  function functionsCalling(names: string[]): Declaration[] {
    const call = new RegExp(`(${names.join("|")})\\((?<![@\\w.]\\1\\()`);
    return functionsIn(filesHinting(call)).filter((it) => it.uses(names.join(" ")) && !names.includes(it.name));
  }

  function classesAnnotated(...names: string[]): Declaration[] {
    const found = new Set<Declaration>();
    for (let wanted = names, round = 0; wanted.length > 0 && round < MAX_COMPOSITION_ROUNDS; round++) {
      const pattern = new RegExp(`(${wanted.join("|")})(?<=(?:@|\\[|, ?)(?:\\w+[.\\\\]){0,9}\\1)(?:Attribute)?\\b`);
      const classes = classesIn(filesHinting(pattern)).filter((type) => !found.has(type) && type.annotation(...names));
      for (const type of classes) found.add(type);
      const composed = m.language.composesAnnotations === "function"
        ? functionsCalling(wanted)
        : classes.filter((type) => type.has("annotation"));
      wanted = composed.map(({ name }) => name).filter((name) => /^\w+$/.test(name));
    }
    return [...found].filter((type) => !type.has("annotation"));
  }

  function functionsAnnotated(...names: string[]): Declaration[] {
    const isAny = names.includes("*");
    const hint = new RegExp(`[@[](?:[\\w.\\\\]{0,200}[.\\\\])?(?:${isAny ? "\\w" : `(?:${names.join("|")})\\b`})`);
    const paths = filesHinting(hint);
    const classes = [...new Set(paths.flatMap((file) => index.classesIn(file)))]
      .filter(({ node, scope }) => renames(scope.file.path) || hint.test(scope.file.text.slice(node.start, node.end)));
    return [...functionsIn(paths), ...classes.flatMap((type) => methodsBeside(viewOfDefinition(m, type)))]
      .filter(({ annotations }) => annotations.some(({ name }) => isAny || names.includes(name)));
  }

  function classesNamed(...names: string[]): Declaration[] {
    const name = `(?:${names.join("|").replaceAll("*", "\\w{0,200}")})`;
    const header = new RegExp(`\\b(?:class|struct|object|interface) (?:\\w+::){0,8}${name}\\b`);
    const whole = new RegExp(`^${name}$`);
    const paths = names.length > 0 ? filesHinting(header) : [];
    return classesIn(paths).filter((type) => whole.test(type.name));
  }

  const within = (test: (file: string) => boolean) => programOf(m, index, projects, files.filter(test));
  const spotsOf = (names: Names) => files.flatMap((file) => spotsNamed(m.symbols, file, names));
  const filesUsing = (names: Names) => [...new Set(spotsOf(names).map(({ block }) => block.file))];
  const classesUsing = (names: Names) => classesIn(filesUsing(names)).filter((type) => type.uses(names));

  return {
    projects,
    within,
    get triggered(): Program {
      return within((file) => m.file(file).isSeed);
    },
    filesUsing,
    classesUsing,
    functionsUsing: (names) =>
      [
        ...functionsIn(filesUsing(names)),
        ...classesUsing(names).flatMap(methodsBeside),
      ].filter((declaration) => declaration.uses(names)),
    callsOf: (names) =>
      spotsOf(names).filter(isCalled).map(({ parent }) => viewOfWrittenCall(m, parent as Spot<CallNode>)),
    valuesOf: (names) =>
      spotsOf(names).flatMap(({ node, block, parent }) => {
        const value = node.kind === "bind" ? node.value : valueUnder(node, parent?.node);
        return value ? viewOfWritten(m, value, block) : [];
      }),
    classesIn,
    classesAnnotated,
    functionsAnnotated,
    classesNamed,
    classesExtending: (...names) =>
      index.extending(names, (file) => own.has(file)).map((type) => viewOfDefinition(m, type)),
  };
}

/** A class's methods, without those that it inherits from other files. */
function methodsBeside(type: Declaration): Declaration[] {
  return type.methods.filter(({ site }) => site.file === type.site.file);
}
