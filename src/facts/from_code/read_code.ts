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
import type { Checkpoint } from "../../folder/tree/open_tree.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Technology } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { readCalls } from "../calls/read_calls.ts";
import { readEffects } from "../effects/read_effects.ts";
import type { Services } from "../endpoints/protobuf.ts";
import { readsVariablesAsTool } from "../environment/variables_in_code.ts";
import type { Findings } from "../findings.ts";
import { account } from "../sites/account.ts";
import { DegradedRoutes } from "../sites/degraded_routes.ts";
import { withAliases } from "../taught/aliases.ts";
import { applyRules } from "../taught/rules.ts";
import { createContext } from "./context.ts";
import { anyOf, enableAdapters, type ProjectCode } from "./enabled_adapters.ts";
import { readDeclared } from "./read_declared.ts";
import { reportUnsupportedFrameworks } from "./unsupported_libraries.ts";
import { withEmbedded } from "./with_embedded.ts";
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
  checkpoint: Checkpoint;
  quick: boolean;
}

/** How tests vary a scan, to check its triggers and its sites. */
export interface Experiment {
  /** Runs every function, whether a trigger matches or not. */
  seedEverything?: boolean;
  /** The name of an adapter that is switched off. */
  withoutAdapter?: string;
}

/** Evaluates the code of each language under the adapters that apply to it. */
export async function readCode(input: CodeInput): Promise<Effort> {
  const { tree, map } = input;
  const effort = { filesParsed: 0, charactersParsed: 0 };
  const covered = new Set<string>();
  for (const { names, load, loadClients } of LANGUAGES) {
    const own = tree.files.filter(({ language = "" }) => names.includes(language));
    if (!own.some((file) => file.role === "source" || readsVariablesAsTool(tree, file))) continue;
    await input.checkpoint(`reading ${names.join(" and ")}`);
    const [{ language }, { adapters: all }] = await load();
    const adapters = all.filter(({ name }) => name !== input.withoutAdapter);
    for (const { name, covers } of adapters) for (const framework of covers ?? [name]) covered.add(framework);
    const files = filesOfLanguage(tree, names, language);
    const projects = enableAdapters(input, files.filter((path) => isCode(tree.file(path)!)), adapters);
    const clients = input.quick ? undefined : (await loadClients()).clients;
    const parsed = await readLanguage(input, withAliases(language, input.lessons), files, projects, clients);
    effort.filesParsed += parsed.filesParsed;
    effort.charactersParsed += parsed.charactersParsed;
  }
  reportUnsupportedFrameworks(tree, map, input.technologies, covered);
  return effort;
}

function readLanguage(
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
    if (clients) await withEmbedded(symbols, input.tree, (all) => readCalls(all, clients, input));
    if (!input.quick) readEffects(symbols, adapters.flatMap(({ effects }) => effects ?? []), input);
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
    for (const file of files) m.file(file).mark(hintsIn(m.symbols, file, triggers));
    return files.map((file) => m.file(file)).filter(({ isSeed }) => isSeed);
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

/** A site that is a call makes the code around it run, whether or not a trigger matches. */
function watch(m: Machine, { spot, dismissal, ...site }: Site): void {
  const isAnnotation = "subject" in site && site.subject !== undefined;
  if (dismissal || spot.node.kind !== "call" || (isAnnotation && !m.language.runsDecorators)) return;
  m.watch.add(spot.node);
  m.file(spot.block.file).heat(holderOf(spot));
}
