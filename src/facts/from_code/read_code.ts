import { Parsers } from "../../../wasm/parser.ts";
import { LANGUAGES } from "../../adapters/language_list.ts";
import type { Adapter } from "../../code/adapter/adapter.ts";
import { ClassIndex } from "../../code/evaluator/class_index.ts";
import { Libraries } from "../../code/evaluator/libraries.ts";
import { Machine } from "../../code/evaluator/machine.ts";
import { programOf } from "../../code/evaluator/program.ts";
import { Root, startAt } from "../../code/evaluator/scope.ts";
import { Sweeper } from "../../code/evaluator/sweep.ts";
import type { Language } from "../../code/ir/language.ts";
import { Outlines } from "../../code/parsing/outlines.ts";
import { sourcesOf } from "../../code/parsing/sources.ts";
import { extensionOf } from "../../folder/paths.ts";
import type { Checkpoint } from "../../folder/tree/open_tree.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Technology } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Findings } from "../findings.ts";
import { createContext } from "./context.ts";
import { anyOf, enableAdapters, type ProjectCode } from "./enabled_adapters.ts";
import { reportUnsupportedFrameworks } from "./unsupported_libraries.ts";

/** What reading the code needs from the earlier steps of a scan. */
export interface CodeInput {
  tree: Tree;
  map: ProjectMap;
  technologies: Technology[];
  configuration: Configuration;
  findings: Findings;
  checkpoint: Checkpoint;
  /** Runs every function, whether a trigger matches or not. Tests use it to check the triggers. */
  seedEverything?: boolean;
}

/** How much was parsed. */
export interface Effort {
  filesParsed: number;
  charactersParsed: number;
}

/** Evaluates the code of each language under the adapters that apply to it. */
export async function readCode(input: CodeInput): Promise<Effort> {
  const { tree, map } = input;
  const effort = { filesParsed: 0, charactersParsed: 0 };
  const covered = new Set<string>();
  for (const { names, load } of LANGUAGES) {
    const files = tree.files.filter(({ language, role }) =>
      language && names.includes(language) && /^(source|generated|config)$/.test(role)
    );
    if (!files.some(({ role }) => role === "source")) continue;
    await input.checkpoint(`reading ${names.join(" and ")}`);
    const [{ language }, { adapters }] = await load();
    for (const { name, covers } of adapters) for (const framework of covers ?? [name]) covered.add(framework);
    const readable = files.filter(({ path }) => language.grammars[extensionOf(path)]);
    const projects = enableAdapters(
      tree,
      map,
      readable.filter(isCode).map(({ path }) => path),
      adapters,
    );
    const parsed = await readLanguage(input, language, readable.map(({ path }) => path), projects);
    effort.filesParsed += parsed.filesParsed;
    effort.charactersParsed += parsed.charactersParsed;
  }
  reportUnsupportedFrameworks(tree, map, input.technologies, covered);
  return effort;
}

async function readLanguage(
  input: CodeInput,
  language: Language,
  files: string[],
  projects: ProjectCode[],
): Promise<Effort> {
  const adapters = [...new Set(projects.flatMap(({ adapters }) => adapters))];
  const parsers = await Parsers.open([...new Set(files.map((file) => language.grammars[extensionOf(file)]!))]);
  const outlines = new Outlines(input.tree, language, parsers, adapters.flatMap(({ triggers }) => triggers ?? []));
  try {
    const host = { outline: (path: string) => outlines.of(path), gap: input.tree.gap.bind(input.tree) };
    const m = new Machine(language, sourcesOf(input.tree, input.map, files), host);
    m.guarded(".", undefined, () => evaluateProjects(m, input, projects, adapters));
    return outlines;
  } finally {
    parsers.close();
  }
}

function evaluateProjects(m: Machine, input: CodeInput, projects: ProjectCode[], adapters: Adapter[]): void {
  const byPath = new Map(projects.map((project) => [project.path, project]));
  m.libraries = new Libraries(
    m,
    adapters,
    (adapter, file) => byPath.get(input.map.projectOf(file))?.adapters.includes(adapter) ?? false,
  );
  const index = new ClassIndex(m);
  const { cx, collector, needy } = createContext(m, index, input);
  m.libraries.cx = cx;
  const sweeper = new Sweeper(m, index);

  const seeds = projects.flatMap(({ files, adapters }) => {
    const triggers = input.seedEverything ? /\w+/g : anyOf(adapters.flatMap(({ triggers }) => triggers ?? []), "g");
    return adapters.length > 0 ? files.map((file) => m.file(file)).filter((file) => file.mark(triggers)) : [];
  });
  sweeper.run(seeds, () => (collector.reviewRoutes(), [...needy]));
  for (const adapter of adapters.filter(({ scan }) => scan)) {
    const enabled = projects.filter(({ adapters }) => adapters.includes(adapter));
    const program = programOf(m, index, enabled.map(({ path }) => path), enabled.flatMap(({ files }) => files));
    m.guarded(
      enabled[0]!.path,
      undefined,
      () => m.under(startAt(new Root("."), true), () => adapter.scan!(program, cx)),
    );
  }
  sweeper.settle();
  collector.finish();
}
