// For each kind of fact: what makes two the same, which properties count, and what breaks others.
import { kebabCase } from "../../formats/inflection.ts";
import { pathShape } from "../../inventory/path_template.ts";
import { isUnknown } from "../../inventory/schemas.ts";
import type {
  AgentComponent,
  Column,
  DataModel,
  Dependency,
  Endpoint,
  EnvVar,
  Link,
  MessageEvent,
  Parameter,
} from "../../inventory/types.ts";
import { lockedVersionsOf } from "../../inventory/versions.ts";
import { DOUBTS_OF_REACH } from "./endpoints.ts";
import type { Change, ChangeId, FactKindOfChange } from "./types.ts";

/** How one kind of fact is compared. */
export interface Rule<T> {
  kind: FactKindOfChange;
  name(fact: T): string;
  /** Two facts with an equal key are the same one. The strictest key comes first. */
  keys: ((fact: T) => string)[];
  /** A difference in one of these makes the fact `changed`. */
  properties?(fact: T): Record<string, string | boolean | undefined>;
  /** The same, for those that count only where both sides know them. */
  whereKnown?(fact: T): Record<string, string | undefined>;
  /** What to say of a fact that was added or removed. */
  summary?(fact: T): string | undefined;
  breaks?(before: T | undefined, after: T | undefined): boolean;
  /** An ID that says more than the kind and the change do. */
  idOf?(before: T | undefined, after: T | undefined): ChangeId | undefined;
  /** The properties that only name a type, for a pair whose schemas tell what really changed. */
  outranked?(before: T, after: T): string[];
}

export function plainId(kind: Change["kind"], change: Change["change"]): ChangeId {
  return `${kebabCase(kind)}-${change}` as ChangeId;
}

const isRemoved = (before: unknown, after: unknown) => before !== undefined && after === undefined;
const listed = (names: string[]) => [...names].sort().join(", ") || undefined;

export const ENDPOINT: Rule<Endpoint> = {
  kind: "endpoint",
  name: ({ method, path }) => `${method} ${path}`,
  keys: [({ method, path }) => `${method} ${path}`, ({ method, path }) => `${method} ${pathShape(path)}`],
  properties: ({ path, base, body, deprecated = false, uncertain = [] }) => (
    { path, base, body, deprecated, doubt: listed(uncertain.filter((doubt) => DOUBTS_OF_REACH.includes(doubt))) }
  ),
  outranked: (...pair) => pair.some(({ request }) => isUnknown(request?.schema)) ? [] : ["body"],
  summary: ({ guards }) => guards.length > 0 ? `guards: ${guards.join(", ")}` : undefined,
};

export const GUARD: Rule<string> = { kind: "guard", name: (guard) => guard, keys: [(guard) => guard] };

export const PARAMETER: Rule<Parameter> = {
  kind: "parameter",
  name: ({ name }) => name,
  keys: [({ name, in: place }) => `${place} ${place === "header" ? name.toLowerCase() : name}`],
  properties: ({ type, required }) => ({ type, required }),
  summary: ({ in: place, required }) => `${required ? "required" : "optional"}, in the ${place}`,
  breaks: (before, after) => after?.required === true && !before?.required,
  idOf(before, after) {
    if (!after || after.required === (before?.required ?? false)) return undefined;
    if (!before) return "parameter-added-required";
    return after.required ? "parameter-became-required" : "parameter-became-optional";
  },
  outranked: (...pair) => pair.some(({ schema }) => isUnknown(schema)) ? [] : ["type"],
};

export const MODEL: Rule<DataModel> = {
  kind: "model",
  name: ({ name }) => name,
  keys: [({ name, table }) => `${name} ${table}`, ({ name, table }) => table ?? name, ({ name }) => name],
  properties: ({ name, table }) => ({ name, table }),
  summary: ({ columns }) => `${columns.length} ${columns.length === 1 ? "column" : "columns"}`,
  breaks: (before, after) =>
    isRemoved(before, after) || Boolean(before?.table && after?.table && before.table !== after.table),
};

export const COLUMN: Rule<Column> = {
  kind: "column",
  name: ({ name }) => name,
  keys: [({ name }) => name],
  properties: ({ type, nullable, unique = false, primaryKey = false, references }) => (
    { type, nullable, unique, "primary key": primaryKey, references }
  ),
  summary: ({ type }) => type,
  breaks: isRemoved,
};

export const EVENT: Rule<MessageEvent> = {
  kind: "event",
  name: ({ direction, name }) => `${direction} ${name}`,
  keys: [({ direction, transport, name }) => `${direction} ${transport} ${name}`],
  summary: ({ transport }) => transport,
  breaks: isRemoved,
};

const linkName = ({ from, kind, to }: Link) => `${from} ${kind === "event" ? "sends events to" : kind} ${to}`;

export const LINK: Rule<Link> = {
  kind: "link",
  name: linkName,
  keys: [linkName],
  properties: ({ via }) => ({ via: listed(via) }),
  summary: ({ via }) => listed(via),
};

export const DEPENDENCY: Rule<Dependency> = {
  kind: "dependency",
  name: ({ name }) => name,
  keys: [
    ({ ecosystem, name, scope, group, marker, constraint }) =>
      [ecosystem, name, scope, group, marker, constraint].join(),
    ({ ecosystem, name, scope, group }) => [ecosystem, name, scope, group].join(),
    ({ ecosystem, name }) => [ecosystem, name].join(),
  ],
  properties: ({ constraint, scope, extras = [] }) => ({ constraint, scope, extras: listed(extras) }),
  whereKnown: (dependency) => ({ resolved: lockedVersionsOf(dependency).join(", ") || undefined }),
  summary: ({ constraint }) => constraint,
};

export const ENV_VAR: Rule<EnvVar> = {
  kind: "envVar",
  name: ({ name }) => name,
  keys: [({ name }) => name],
  properties: ({ hasDefault }) => ({ "has a default": hasDefault }),
  summary: ({ hasDefault }) => hasDefault ? "has a default" : "no default",
};

/** A component's `id` holds the repository's name, which differs between two checkouts, so it is no key. */
export const COMPONENT: Rule<AgentComponent> = {
  kind: "agentComponent",
  name: ({ type, name }) => `${type} ${name}`,
  keys: [({ type, name, path }) => `${type} ${name} ${path}`, ({ type, name }) => `${type} ${name}`],
  properties: ({ tools, dependencies, tags, description }) => (
    { tools: listed(tools), dependencies: listed(dependencies), tags: listed(tags), description }
  ),
};
