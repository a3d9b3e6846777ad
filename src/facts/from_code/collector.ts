import type { Guard, Schemas, Target } from "../../code/adapter/contract.ts";
import type { Entity, Facts, Message, Migration, Route, SchemaChange } from "../../code/adapter/facts.ts";
import { gapFor, type Loss } from "../../code/adapter/losses.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import { type Text, wordOf } from "../../code/ir/text.ts";
import { joinPath, relativeTo, withoutPackageFolders } from "../../folder/paths.ts";
import type { Lessons } from "../../folder/settings/lessons.ts";
import { distinctEvidence, doubtList } from "../../inventory/merge_facts.ts";
import type { Evidence, MessageEvent } from "../../inventory/types.ts";
import type { Describer } from "../endpoints/describer.ts";
import { type FlatRoute, flattenRoutes, inDoubt, isComplete, type Surroundings } from "../endpoints/flatten_routes.ts";
import { routeGaps } from "../endpoints/route_gaps.ts";
import { RouteTree, type Stamp, type Whereabouts } from "../endpoints/route_tree.ts";
import { describeHandler, toEndpoints, withoutRepeats } from "../endpoints/to_endpoints.ts";
import { withPathsOfFiles } from "../endpoints/witnesses/file_names.ts";
import type { Testimony } from "../endpoints/witnesses/operation.ts";
import { withTaughtPrefix, withWitnessedPrefixes } from "../endpoints/witnesses/prefixes.ts";
import type { Findings } from "../findings.ts";
import { Claims } from "../sites/claims.ts";
import { HOLE_MARK, resolveText, toAddress, withHolesShown } from "./resolve_text.ts";

const EXAMPLES = /(^|\/)_?examples?\//;

/** What the evaluator knows of the moment at which a fact is reported. */
export interface Moment extends Whereabouts {
  /** The calls that led here, the outermost first: those from the one that gives a name, and those before it. */
  callers(name: string | undefined): { naming: Evidence[]; others: Evidence[] };
  /** The file whose project owns what is found here. */
  ownerFile(): string;
  /** Notes that the functions which were handed this name are wrappers, whose other callers matter too. */
  passedAlong(name: string): void;
}

/** Takes the facts that adapters report, and hands on those that still stand when evaluation ends. */
export class Collector implements Facts {
  readonly routes: RouteTree;
  readonly schemas: Schemas;
  /** It needs the context, which is made from this. */
  describer!: Describer;
  readonly #pending: { stamp: Stamp; commit(): void }[] = [];
  readonly #claims = new Claims();
  readonly #reported: [subject: "entity" | "message", stamp: Stamp][] = [];
  /** The library calls that gave a complete name under some caller. */
  readonly #resolvedCalls = new Set<string>();

  constructor(
    private readonly findings: Findings,
    private readonly around: Surroundings & { lessons: Lessons; testimonyOn(project: string): Testimony[] },
    private readonly moment: Moment,
  ) {
    this.routes = new RouteTree(moment);
    this.schemas = findings.schemas;
  }

  #later(site: Evidence | undefined, commit: (project: string, stamp: Stamp) => void): void {
    const stamp = this.moment.stamp(site);
    const project = this.around.projectOf(site?.file ?? this.moment.ownerFile());
    this.#pending.push({ stamp, commit: () => commit(project, stamp) });
  }

  /** Asks for the callers of each function whose routes lack a prefix or a piece. */
  reviewRoutes(): void {
    for (const flat of flattenRoutes(inDoubt(this.routes.placed), { ...this.around, gap() {} })) {
      if (isComplete(flat)) continue;
      for (const { stamp } of [flat.placed, flat.way.top, ...flat.way.mounts]) stamp.needCallers();
    }
  }

  /** The places that have led to a fact so far. */
  claims(): Claims {
    const claims = this.#claims;
    for (const flat of flattenRoutes(this.routes.placed, { ...this.around, gap() {} })) claims.addRoute(flat);
    for (const { stamp } of this.routes.placed) claims.addStamp("endpoint", stamp);
    for (const [subject, stamp] of this.#reported) claims.addStamp(subject, stamp);
    return claims;
  }

  finish(): void {
    const routes = flattenRoutes(this.routes.placed, this.around);
    // What the application's own code calls is part of it, whatever its folder is called.
    const isExample = ({ project, placed: { sites, stamp } }: FlatRoute) => {
      const isInExample = ({ file }: Evidence) => EXAMPLES.test(withoutPackageFolders(relativeTo(file, project)));
      return isInExample(sites[0]) && isInExample(stamp.callers()[0]!);
    };
    const serving = new Set(routes.filter((it) => !isExample(it)).map(({ project }) => project));
    // The examples inside an application are no part of what it serves.
    const own = withoutRepeats(routes.filter((it) => !isExample(it) || !serving.has(it.project)));
    const { lessons, testimonyOn } = this.around;
    const served = withWitnessedPrefixes(withPathsOfFiles(own).map((it) => withTaughtPrefix(it, lessons)), testimonyOn);
    for (const flat of served) this.findings.endpoints.push(...toEndpoints(flat, this.describer));
    for (const gap of routeGaps(served)) this.around.gap(gap);
    for (const { stamp, commit } of this.#pending) if (stamp.isLive()) commit();
  }

  gap(loss: Loss, message: string, site: Evidence): void {
    if (loss === "prefix" && this.around.lessons.prefixOf(site.file) !== undefined) return;
    this.#later(site, (project) => this.around.gap(gapFor(loss, message, site, joinPath(project, "**"))));
  }

  graphqlField(field: Parameters<Facts["graphqlField"]>[0]): void {
    this.#later(field.site, (project) =>
      this.findings.endpoints.push({
        protocol: "graphql",
        method: field.method,
        path: field.name,
        project,
        ...describeHandler(field),
        ...this.#describeField(field, { method: field.method, path: field.name, project }),
        evidence: [field.site],
      }));
  }

  #describeField(field: Omit<Route, "paths" | "verbs" | "site">, place: Pick<Target, "method" | "path" | "project">) {
    const handler = typeof field.handler === "object" ? field.handler : undefined;
    // What stands before the server of a schema is not tied to its fields.
    return this.describer.describe(field, { ...place, handler, guards: field.guards ?? [] }, [], false);
  }

  graphqlSchema(schema: Operand): void {
    const texts = schema.items.map(({ texts, site }) => ({
      text: texts[0]?.filter((part) => typeof part === "string").join(""),
      site,
    }));
    this.#later(undefined, (project) => {
      for (const { text, site } of texts) if (text) this.findings.graphqlSchemas.push({ text, project, at: site });
    });
  }

  resolver(method: string, field: string, handler: Declaration, guards: Guard[] = []): void {
    this.#later(
      handler.site,
      (project) =>
        this.findings.resolvers.push({
          project,
          method,
          field,
          handler: handler.qualifiedName || field,
          ...this.#describeField({ handler, guards }, { method, path: field, project }),
          at: handler.site,
        }),
    );
  }

  operationHandler({ name, qualifiedName: handler, site: at }: Declaration): void {
    this.#later(at, (project) => this.findings.operationHandlers.push({ project, name, handler, at }));
  }

  dismiss(site: Evidence, reason: string): void {
    this.#claims.dismiss(site, reason);
  }

  entity({ site, relations = [], ...entity }: Entity): void {
    this.#reported.push(["entity", this.moment.stamp(site)]);
    this.#later(site, (project) => this.findings.entities.push({ ...entity, project, relations, evidence: [site] }));
  }

  migrate(change: SchemaChange, site: Evidence, migration?: Migration): void {
    this.#later(site, (project) => this.findings.migrations.push({ change, project, at: site, migration }));
  }

  emits(message: Message): void {
    this.#event("emits", message);
  }

  consumes(message: Message): void {
    this.#event("consumes", message);
  }

  #event(direction: MessageEvent["direction"], { transport, names, handler, payload, site }: Message): void {
    const project = this.around.projectOf(site?.file ?? this.moment.ownerFile());
    const stamp = this.moment.stamp(site);
    this.#reported.push(["message", stamp]);
    const call = `${stamp.site.line}:${stamp.site.file}`;
    const resolved = names.map((text) => ({ text, ...resolveText(text, project, this.around.configuration) }));
    const hasDefault = resolved.some(({ value }) => !value.includes(HOLE_MARK));
    for (const { text, value, doubts, leadingVariable } of resolved) {
      // Code that reads a variable and falls back on a constant gives both.
      if (hasDefault && value === HOLE_MARK && leadingVariable) continue;
      const isPartial = value.includes(HOLE_MARK);
      const { naming, others } = this.moment.callers(isPartial ? undefined : value);
      const evidence = distinctEvidence(site ? [site] : [...naming, stamp.site, ...others.reverse()]);
      if (!isPartial) this.#resolvedCalls.add(call);
      else if (!holdsOnlyData(text)) stamp.needCallers();
      if (!site && wordOf(text)) this.moment.passedAlong(value);
      this.#later(site, () => {
        const isResolvedElsewhere = this.#resolvedCalls.has(call);
        if (isPartial && isResolvedElsewhere && evidence.length === 1) return;
        if (/\w/.test(value)) {
          const uncertain = doubtList(isPartial ? [...doubts, "partial"] : doubts);
          const schema = this.describer.payloadOf(payload, handler);
          const event = { direction, name: withHolesShown(value), transport, project, schema };
          this.findings.events.push({ ...event, handler: handler?.qualifiedName || undefined, evidence, uncertain });
          if (handler) this.findings.consumersAt.set(this.findings.events.at(-1)!, handler.site);
        } else if (isPartial) {
          // Where no caller gives the name, the one call says more than each of them does.
          const message = `The name of this ${transport} event is not known`;
          this.around.gap(gapFor("computed events", message, isResolvedElsewhere ? evidence[0]! : stamp.site, project));
        }
      });
    }
  }

  schedule(expressions: Text[], handler: string | undefined, site: Evidence): void {
    this.#later(site, (project) => {
      for (const text of expressions) {
        const { value, doubts } = resolveText(text, project, this.around.configuration);
        const uncertain = doubtList(value.includes(HOLE_MARK) ? [...doubts, "partial"] : doubts);
        this.findings.schedules.push({
          expression: withHolesShown(value),
          handler: handler || undefined,
          project,
          evidence: [site],
          uncertain,
        });
      }
    });
  }

  request({ protocol, addresses, site, from, method }: Parameters<Facts["request"]>[0]): void {
    this.#later(site, (project, stamp) => {
      for (const address of addresses) {
        this.findings.requests.push({
          project,
          from,
          protocol,
          method,
          address: toAddress(address),
          evidence: [stamp.site],
        });
      }
    });
  }

  serviceName(name: string, project: string, site: Evidence): void {
    this.#later(site, () => this.findings.serviceNames.push({ name, project, at: site }));
  }
}

/** In `nodes.${clean(id)}.stop`, the words say what happens, and no caller spells the value between them. */
function holdsOnlyData(name: Text): boolean {
  const words = name.filter((part) => typeof part === "string" && /\w/.test(part));
  return words.length > 1 && words[0] === name[0] && name.every((it) => typeof it === "string" || it.why?.isComputed);
}
