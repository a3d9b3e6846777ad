// Sets API documents and their annotations beside the endpoints that code gave. Code that was followed outranks both.
import { isInside } from "../../../folder/paths.ts";
import type { Tree } from "../../../folder/tree/tree.ts";
import type { ScanGap } from "../../../inventory/gaps.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { capped } from "../../../inventory/guard.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import { DOCUMENT_THEM, orAccept } from "../../../inventory/remedies.ts";
import type { Doubt, Endpoint, Evidence } from "../../../inventory/types.ts";
import type { ProjectMap } from "../../../projects/project_map.ts";
import type { Findings, OperationHandler } from "../../findings.ts";
import type { SchemaTable } from "../../schemas/schema_table.ts";
import { annotationsIn } from "./annotations.ts";
import { apiDocuments } from "./api_documents.ts";
import { documentedContract } from "./document_contracts.ts";
import { DocumentSchemas } from "./document_schemas.ts";
import { useOf } from "./generated_servers.ts";
import {
  type Address,
  byEnding,
  comparable,
  methodKey,
  type Operation,
  type Testimony,
  winnerOf,
} from "./operation.ts";

const MAX_NAMED = 3;

/** How a witness compares with the endpoints of one project. */
interface Comparison {
  project: string;
  /** What the code puts before the witness's paths. */
  prefix: string;
  agreed: number;
  /** The operations that no endpoint has. */
  missing: Operation[];
}

/** The documents that may be about a project, and what its own annotations say. */
export function testimonyOn(tree: Tree, map: ProjectMap, project: string): Testimony[] {
  const documents = apiDocuments(tree).filter(({ file }) =>
    useOf(tree, map, file)?.as !== "client" || isInside(file, project)
  );
  return [...documents, annotationsIn(tree, map, project)];
}

/** Adds the endpoints that only a witness has, where code was not read, and reports drift where it was. */
export function hearWitnesses(
  tree: Tree,
  map: ProjectMap,
  { endpoints, operationHandlers }: Findings,
  table: SchemaTable | undefined,
): { closed: Set<ScanGap> } {
  const hearing = new Hearing(tree, map, endpoints, table && new DocumentSchemas(tree, table));
  for (const document of apiDocuments(tree)) hearing.hearDocument(document);
  for (const project of hearing.gaps.keys()) hearing.hearAnnotations(project);
  nameHandlers(endpoints.filter(({ uncertain }) => uncertain?.includes("documented")), operationHandlers);
  return hearing;
}

function nameHandlers(documented: Endpoint[], handlers: OperationHandler[]): void {
  const keyOf = (project: string, name: string) => `${project} ${methodKey(name)}`;
  const byName = groupBy(handlers, ({ project, name }) => keyOf(project, name));
  for (const endpoint of documented) {
    const [found, other] = byName.get(keyOf(endpoint.project, endpoint.handler ?? "")) ?? [];
    if (found && !other) Object.assign(endpoint, { handler: found.handler, handlerAt: found.at });
  }
}

class Hearing {
  /** The gaps that may hide endpoints, by project. */
  readonly gaps: Map<string, ScanGap[]>;
  /** Those that a server's own document answers. */
  readonly closed = new Set<ScanGap>();
  readonly #served: Map<string, Endpoint[]>;

  constructor(
    private readonly tree: Tree,
    private readonly map: ProjectMap,
    private readonly endpoints: Endpoint[],
    private readonly schemas: DocumentSchemas | undefined,
  ) {
    const hiding = tree.gaps.filter(({ affects }) => affects?.includes("endpoints"));
    this.gaps = groupBy(hiding, ({ file = "." }) => map.projectOf(file));
    this.#served = groupBy(endpoints.filter(({ protocol }) => /^(http|websocket)$/.test(protocol)), (it) => it.project);
  }

  hearDocument(document: Testimony): void {
    const use = useOf(this.tree, this.map, document.file);
    if (use?.as === "server") return this.#addGenerated(document, use.project);
    const [best] = [...this.#served.keys()].map((it) => this.#compare(document, it)).sort((a, b) =>
      b.agreed - a.agreed
    );
    if (best && 2 * best.agreed >= document.operations.length) {
      return this.#unread(best.project).length > 0 ? this.#add(best, "documented") : this.#reportDrift(document, best);
    }
    // Where little of a server was read, its folder is all that ties a document to it.
    const project = this.map.projectOf(document.file);
    const isAlone = apiDocuments(this.tree).every(({ file }) =>
      file === document.file || this.map.projectOf(file) !== project
    );
    const own = this.#compare(document, project);
    const fitsWhatWasRead = 2 * own.agreed >= (this.#served.get(project)?.length ?? 0);
    if (!use && isAlone && fitsWhatWasRead && this.#unread(project).length > 0) this.#add(own, "documented");
  }

  hearAnnotations(project: string): void {
    if (this.#unread(project).length === 0) return;
    this.#add(this.#compare(annotationsIn(this.tree, this.map, project), project), "inferred");
  }

  /** The gaps of a project that stand for routes which are not listed. */
  #unread(project: string): ScanGap[] {
    return this.gaps.get(project)?.filter(({ remedy }) => remedy.startsWith(DOCUMENT_THEM)) ?? [];
  }

  /** One module often generates the interfaces that another implements. */
  #addGenerated(document: Testimony, generator: string): void {
    const waiting = [...this.gaps.keys()].filter((it) => this.#unread(it).length > 0);
    const project = waiting.length === 1 && !this.#served.has(generator) ? waiting[0]! : generator;
    const comparison = this.#compare(document, project);
    // Generated code that is committed has been read.
    if (this.#unread(project).length === 0 && comparison.agreed > comparison.missing.length) {
      return this.#reportDrift(document, comparison);
    }
    this.#add(comparison, "documented");
    for (const gap of this.#unread(project)) {
      if (/generate|OpenAPI|not in the scanned/.test(gap.message)) this.closed.add(gap);
    }
  }

  #compare({ base, operations }: Testimony, project: string): Comparison {
    const served = this.#served.get(project) ?? [];
    const find = byEnding(served);
    const heads = operations.map((it) => find(it).map(({ head }) => head));
    const winner = winnerOf(heads);
    const prefix = winner && winner.votes > 1 ? winner.choice : base;
    const isServed = (operation: Operation, index: number) =>
      heads[index]!.some((it) => comparable(it) === comparable(prefix)) ||
      (winner !== undefined && served.some((it) => covers(it, { ...operation, path: prefix + operation.path })));
    const missing = operations.filter((it, index) => !isServed(it, index));
    return { project, prefix, agreed: operations.length - missing.length, missing };
  }

  #add({ project, prefix, missing }: Comparison, doubt: Doubt): void {
    const added = missing.map((it) => this.#endpointOf({ ...it, path: prefix + it.path }, project, doubt));
    this.endpoints.push(...added);
    this.#served.set(project, [...this.#served.get(project) ?? [], ...added]);
  }

  #endpointOf({ method, path, at, entry }: Operation, project: string, doubt: Doubt): Endpoint {
    const inPath = pathParameters(path).map((name) => ({ name, in: "path" as const, required: true }));
    return {
      protocol: "http",
      method,
      path,
      project,
      handler: entry?.data.get("operationId").text,
      guards: [],
      description: capped(entry?.data.get("summary").text ?? "") || undefined,
      deprecated: entry?.data.get("deprecated").text === "true" || undefined,
      ...entry ? documentedContract(this.tree, path, entry, this.schemas) : { parameters: inPath },
      evidence: [at],
      uncertain: [doubt],
    };
  }

  #reportDrift({ file, operations }: Testimony, { project, prefix, missing }: Comparison): void {
    const isJudged = ({ method }: Address) => !/^(HEAD|OPTIONS|WS|ANY)$/.test(method);
    const resourceOf = (path: string) => comparable(path).split("/", prefix.split("/").length + 1).join("/");
    const resources = new Set(operations.map(({ path }) => resourceOf(prefix + path)));
    // An API may have a document for each of its versions.
    const ofAll = apiDocuments(this.tree).flatMap((it) => it.operations);
    const documented = new Set(ofAll.map(({ method, path }) => `${method} ${comparable(prefix + path)}`));
    // A document need not be about everything. One that has a resource means to have all of it.
    const served = this.#served.get(project)!.filter((it) => isJudged(it) && resources.has(resourceOf(it.path)));
    const isDocumented = ({ method, path }: Address) => documented.has(`${method} ${comparable(path)}`);
    // A document cannot say that a part of a path is optional, so it has only the route's longest form.
    const formOf = ({ method, evidence: [at] }: Endpoint, path: string) => `${at!.file} ${at!.line} ${method} ${path}`;
    const shorter = new Set(served.filter(isDocumented).map((it) => formOf(it, it.path.replace(/\/\{\w+\}$/, ""))));
    const undocumented = served.filter((it) => !isDocumented(it) && !shorter.has(formOf(it, it.path)));
    const stale = missing.filter(isJudged);
    if (stale[0]) this.tree.gap(drift("This API document has what the code does not serve", stale, stale[0].at));
    if (undocumented[0]) this.tree.gap(drift("This API document lacks what the code serves", undocumented, { file }));
  }
}

/** Whether an endpoint answers a narrower address, as `/files/{wildcard}` does `/files/a/b`. */
function covers(endpoint: Address, { method, path }: Address): boolean {
  if (endpoint.method !== method) return false;
  const [own, other] = [comparable(endpoint.path).split("/"), comparable(path).split("/")];
  const takesRest = own.length > 3 && endpoint.path.endsWith("{wildcard}");
  return (takesRest || own.length === other.length) && own.every((it, index) => it === "{}" || it === other[index]);
}

function drift(lead: string, addresses: Address[], at: Partial<Evidence> & { file: string }): ScanGap {
  const named = addresses.slice(0, MAX_NAMED).map(({ method, path }) => `${method} ${path}`).join(", ");
  const rest = addresses.length > MAX_NAMED ? ` and ${addresses.length - MAX_NAMED} more` : "";
  const remedy = orAccept("Bring the document up to date", "mismatch", at.file);
  return { kind: "mismatch", message: `${lead}: ${named}${rest}`, remedy, affects: [], ...at };
}
