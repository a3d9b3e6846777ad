// The little of a repository that is needed to join it with others, so that not all inventories are in memory at once.
import type { Served } from "../../facts/calls/endpoint_index.ts";
import { parseAddress } from "../../facts/links/address.ts";
import { baseName, foldersUpFrom } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Call, Ends, Inventory, Link, MessageEvent, Project, ReachedName } from "../../inventory/types.ts";
import { localImports, type PackageHolder } from "../../projects/local_imports.ts";
import { testProjects } from "../project_kinds.ts";

export interface Outline extends Ends {
  /** Each with the file that registers it. */
  endpoints: (Served & { file: string })[];
  /** Those that nothing in the repository answers. */
  calls: Call[];
  /** For each of those, its number among all calls. */
  numbers: number[];
  /** For each client, as `clientOf` names it, the number of its requests that the repository answers itself. */
  answeredAtHome: [string, number][];
  /** Those that leave their process. */
  events: MessageEvent[];
  /** With the packages that others can have, and the dependencies that the repository does not meet itself. */
  projects: PackageHolder[];
  schemaNames: string[];
}

/** A repository among others: its outline is below its name. */
export interface Member extends Outline {
  name: string;
  /** The name of its own inventory. */
  ownName: string;
  remote?: string;
  keeper?: string;
}

/** Such a folder holds a copy or a sample, whatever its manifest calls it. */
const NOT_PUBLISHED =
  /(^|\/)(vendor\w*|third[_-]?party|3rd-?party|external|deps|forks?|patch(es|ed)|node_modules|examples?|samples?|demos?|templates?|fixtures?|testdata|stubs?|mocks?|shims?)\//i;

export function outlineOf(inventory: Inventory): Outline {
  const { endpoints, calls = [], events, schemas = {} } = inventory;
  const answered = groupBy(calls.filter(({ endpoint }) => endpoint), clientOf);
  return {
    ...inventory.ends ?? endsFromFacts(inventory),
    endpoints: endpoints.map(({ project, method, path, evidence }) => (
      { project, method, path, file: evidence.at(-1)!.file }
    )),
    calls: calls.filter(({ endpoint }) => !endpoint),
    numbers: calls.flatMap(({ endpoint }, number) => endpoint ? [] : number),
    answeredAtHome: [...answered].map(([client, same]) => [client, countRequests(same)]),
    events: events.filter(({ transport }) => transport !== "in-process")
      .map(({ direction, name, transport, project, evidence, uncertain }) => (
        { direction, name, transport, project, evidence: evidence.slice(0, 1), uncertain }
      )),
    projects: packageHolders(inventory),
    schemaNames: Object.keys(schemas),
  };
}

/** The calls of a project that go to one host or base are likely to go to one service. */
export function clientOf({ project, host, base }: Call): string {
  return `${project}\0${host ?? base ?? ""}`;
}

export function countRequests(calls: Call[]): number {
  return new Set(calls.map(({ method, path }) => `${method} ${path}`)).size;
}

function packageHolders(inventory: Inventory): PackageHolder[] {
  const tests = testProjects(inventory);
  const met = new Set(localImports(inventory.projects).map(({ dependency }) => dependency));
  return inventory.projects.map(({ path, packages, dependencies }) => ({
    path,
    packages: tests.has(path) || NOT_PUBLISHED.test(`${path}/`) ? [] : packages,
    dependencies: dependencies.filter((it) => !met.has(it)).map((
      { name, ecosystem, scope, constraint, group, evidence },
    ) => (
      { name, ecosystem, scope, constraint, group, evidence }
    )),
  }));
}

/** An inventory of the first release, and a filtered one, have no ends. Their facts show some. */
function endsFromFacts(inventory: Inventory): Ends {
  const { projects, endpoints, links } = inventory;
  const isInside = insideTest(inventory);
  const namesOf = ({ name, path, ports }: Project): ReachedName[] => [
    ...[name, path].map((it) => ({ kind: "folder" as const, name: baseName(it), owner: { project: path } })),
    ...ports.map(({ port }) => ({ kind: "port" as const, name: String(port), owner: { project: path } })),
  ];
  const services = endpoints.filter(({ protocol }) => protocol === "grpc")
    .map(({ path, project }): ReachedName => ({ kind: "rpc", name: path.split("/")[0]!, owner: { project } }));
  const addresses = links.filter((it) => it.kind === "calls" && !isInside(it)).map(({ from, to, via, evidence }) => {
    const target = via.includes("grpc") && /^[A-Z]\w*$/.test(to) ? { rpc: to } : { address: parseAddress(to) };
    return { project: from, ...target, protocol: via[0] ?? "http", outsideName: to, evidence };
  });
  return { names: [...projects.flatMap(namesOf), ...services], addresses, routes: [], guesses: [], passive: [] };
}

/** Makes a function that tells whether a link of an inventory leads to one of its folders. */
export function insideTest({ projects, files, ends }: Inventory): (link: Link) => boolean {
  const paths = new Set([".", ...projects.map(({ path }) => path)]);
  const outside = new Set(ends?.addresses.map(({ outsideName }) => outsideName));
  let folders: Set<string> | undefined;
  const isFolder = (name: string) => (folders ??= new Set(files.flatMap(({ path }) => foldersUpFrom(path)))).has(name);
  const isOwnPlace = (to: string) => paths.has(to) || (!outside.has(to) && isFolder(to));
  return ({ to, kind }) => kind === "calls" ? isOwnPlace(to) : kind !== "uses";
}

/** Two repositories that are known to have different keepers need more than a likeness to be joined. */
export function mayBeKin({ keeper: one }: Member, { keeper: other }: Member): boolean {
  return one === undefined || other === undefined || one === other;
}
