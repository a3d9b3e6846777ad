import { LANGUAGES } from "../../adapters/language_list.ts";
import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Clients } from "../../code/adapter/clients.ts";
import { ClassIndex } from "../../code/evaluator/class_index.ts";
import { Libraries } from "../../code/evaluator/libraries.ts";
import { Machine } from "../../code/evaluator/machine.ts";
import { programOf } from "../../code/evaluator/program.ts";
import { Root, startAt } from "../../code/evaluator/scope.ts";
import { holderOf, Sweeper } from "../../code/evaluator/sweep.ts";
import type { Language } from "../../code/ir/language.ts";
import { siteFinder } from "../../code/sites/find_sites.ts";
import type { Site } from "../../code/sites/site.ts";
import { hintsIn } from "../../code/symbols/renamed_imports.ts";
import type { Lessons } from "../../folder/settings/lessons.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Technology } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Services } from "../endpoints/protobuf.ts";
import { Findings, type PackedFindings } from "../findings.ts";
import { SchemaTable } from "../schemas/schema_table.ts";
import { account } from "../sites/account.ts";
import { DegradedRoutes } from "../sites/degraded_routes.ts";
import { withAliases } from "../taught/aliases.ts";
import { applyRules } from "../taught/rules.ts";
import { createContext } from "./context.ts";
import { anyOf, enableAdapters, type ProjectCode } from "./enabled_adapters.ts";
import { readDeclared } from "./read_declared.ts";
import { type Effort, filesOfLanguage, withSymbols } from "./with_symbols.ts";

/** What reading the code needs from the earlier steps of a scan. */
export interface CodeInput extends Experiment {
  tree: Tree;
  map: ProjectMap;
  technologies: Technology[];
  configuration: Configuration;
  lessons: Lessons;
  findings: Findings;
  services: Services;
  quick: boolean;
}

/** How tests vary a scan, to check its triggers and its sites. */
export interface Experiment {
  /** Runs every function, whether a trigger matches or not. */
  seedEverything?: boolean;
  /** The name of an adapter that is switched off. */
  withoutAdapter?: string;
}

/** All that one language's code gave, as plain data. */
export interface LanguageFacts extends Effort {
  /** The language's place in the list of languages. */
  index: number;
  findings: PackedFindings;
  /** The frameworks that its adapters read. */
  covered: string[];
}

/** Evaluates the code of one language under the adapters that apply to it. It depends on no other language. */
export async function readLanguage(index: number, known: Omit<CodeInput, "findings">): Promise<LanguageFacts> {
  const { tree, quick } = known;
  const { names, load, loadClients } = LANGUAGES[index]!;
  const input = { ...known, findings: new Findings(new SchemaTable((gap) => tree.gap(gap), `${index}.`)) };
  const [{ language }, { adapters: all }] = await load();
  const adapters = all.filter(({ name }) => name !== input.withoutAdapter);
  const files = filesOfLanguage(tree, names, language);
  const projects = enableAdapters(input, files.filter((path) => isCode(tree.file(path)!)), adapters);
  const clients = quick ? undefined : (await loadClients()).clients;
  const { filesParsed, charactersParsed } = await readFiles(
    input,
    withAliases(language, input.lessons),
    files,
    projects,
    clients,
  );
  const covered = adapters.flatMap(({ name, covers }) => covers ?? [name]);
  return { index, findings: input.findings.packed(), covered, filesParsed, charactersParsed };
}

function readFiles(
  input: CodeInput,
  language: Language,
  files: string[],
  projects: ProjectCode[],
  clients: Clients | undefined,
): Promise<Effort> {
  const adapters = [...new Set(projects.flatMap(({ adapters }) => adapters))];
  return withSymbols(input, language, files, adapters.flatMap(({ triggers }) => triggers ?? []), async (symbols) => {
    const m = new Machine(symbols, (gap) => input.tree.gap(gap));
    m.guarded(".", undefined, () => evaluateProjects(m, input, projects, adapters));
    readDeclared(symbols, input);
    if (clients) await (await import("./read_behaviour.ts")).readBehaviour(symbols, adapters, clients, input);
  });
}

function evaluateProjects(m: Machine, input: CodeInput, projects: ProjectCode[], adapters: Adapter[]): void {
  const byPath = new Map(projects.map((project) => [project.path, project]));
  m.libraries = new Libraries(
    m,
    adapters,
    (adapter, file) => byPath.get(input.map.projectOf(file))?.adapters.includes(adapter) ?? false,
  );
  const index = new ClassIndex(m);
  const { cx, collector, needy } = createContext(m, index, input, (project) => byPath.get(project)?.adapters ?? []);
  m.libraries.cx = cx;
  const sweeper = new Sweeper(m, index);

  const sitesOf = siteFinder(m.symbols);
  const sites = projects.flatMap(({ files }) => files).flatMap((file) =>
    m.guarded(file, undefined, () => sitesOf(file)) ?? []
  );
  for (const site of sites) watch(m, site);
  const finishRules = applyRules(m, projects.flatMap(({ files }) => files), input.lessons, cx);
  const seeds = projects.flatMap(({ files, adapters }) => {
    const triggers = input.seedEverything ? /\w+/g : anyOf(adapters.flatMap(({ triggers }) => triggers ?? []), "g");
    return files.filter((file) => markSeed(m, file, triggers)).map((file) => m.file(file));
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
  finishRules();
  const claims = collector.claims();
  input.findings.sites.push(...account(m, sites, claims, new DegradedRoutes(m, collector.routes, claims, sites)));
  collector.finish();
}

/** Marks where the triggers match in a file. Gives whether they or a site make some of it run. */
function markSeed(m: Machine, file: string, triggers: RegExp): boolean {
  const offsets = hintsIn(m.symbols, file, triggers);
  if (offsets.length > 0) m.file(file).mark(offsets);
  return m.isSeed(file);
}

/** A site that is a call makes the code around it run, whether or not a trigger matches. */
function watch(m: Machine, { spot, dismissal, ...site }: Site): void {
  const isAnnotation = "subject" in site && site.subject !== undefined;
  if (dismissal || spot.node.kind !== "call" || (isAnnotation && !m.language.runsDecorators)) return;
  m.watch.add(spot.node);
  m.file(spot.block.file).heat(holderOf(spot));
}
