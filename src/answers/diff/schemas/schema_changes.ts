// The changes within requests, responses, parameters and payloads. One in a shared schema is one change.
import { groupBy } from "../../../inventory/group_by.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import type { Endpoint, Inventory, MessageEvent, Parameter, Schema } from "../../../inventory/types.ts";
import { replyPairs } from "../contracts.ts";
import { pairUp } from "../pairs.ts";
import * as rules from "../rules.ts";
import type { Change, Located, SchemaKind } from "../types.ts";
import { type Finding, type Match, SchemaComparer } from "./comparer.ts";
import { breaks, type Writer } from "./differences.ts";

const NO_ARGUMENTS: Schema = { type: "object", properties: {} };
const ID_STEMS = {
  parameter: "parameter",
  requestField: "request-field",
  responseField: "response-field",
  payloadField: "payload-field",
} as const;

/** A place where both versions of an endpoint or an event have a schema. */
interface Slot {
  kind: SchemaKind;
  writer: Writer;
  owner: [was: Endpoint, now: Endpoint] | [was: MessageEvent, now: MessageEvent];
  was?: Schema;
  now?: Schema;
  /** Stands before the names of its fields. */
  path?: string;
  /** What the whole value is called. */
  whole: string;
}

export function schemaChanges(
  before: Inventory,
  after: Inventory,
  endpoints: [Endpoint, Endpoint][],
  events: [MessageEvent, MessageEvent][],
): Located[] {
  const comparerFor = (writer: Writer) => new SchemaComparer(before.schemas, after.schemas, writer);
  const comparers = { client: comparerFor("client"), server: comparerFor("server") };
  const started = [...endpoints.flatMap(slotsOfEndpoint), ...events.map(slotOfEvent)].flatMap((slot): [Slot, Match][] =>
    slot.was && slot.now ? [[slot, comparers[slot.writer].start(slot.was, slot.now, slot.path)]] : []
  );
  for (const comparer of Object.values(comparers)) comparer.finish();
  const slotsWith = new Map<Finding, Slot[]>();
  for (const [slot, match] of started) {
    for (const finding of match.allFindings()) if (!slotsWith.get(finding)?.push(slot)) slotsWith.set(finding, [slot]);
  }
  return [...slotsWith].flatMap(([finding, slots]) =>
    [...groupBy(slots, ({ kind, owner: [, now] }) => `${kind} ${isGraphql(now)} ${now.project}`).values()]
      .map((same) => changeOf(finding, same))
  );
}

function slotsOfEndpoint(owner: [Endpoint, Endpoint]): Slot[] {
  const [was, now] = owner;
  const takenBy = (it: Endpoint) => it.request?.schema ?? (isGraphql(it) && it.responses ? NO_ARGUMENTS : undefined);
  const isPlain = now.protocol !== "http";
  return [
    ...parameterPairs(was, now).map(([{ schema: old }, { name, schema }]): Slot => (
      { kind: "parameter", writer: "client", owner, was: old, now: withLoneValue(schema, old), path: name, whole: name }
    )),
    { kind: "requestField", writer: "client", owner, was: takenBy(was), now: takenBy(now), whole: "(the body)" },
    ...replyPairs(was, now).map(([old, reply]): Slot => ({
      kind: "responseField",
      writer: "server",
      owner,
      was: old?.schema,
      now: reply?.schema,
      whole: isPlain ? "(the result)" : `(the body of ${reply?.status})`,
    })),
  ];
}

/** Those of the path go by their position, since no client sends their names. */
function parameterPairs(was: Endpoint, now: Endpoint): [Parameter, Parameter][] {
  const positions = new Map(
    [was, now].flatMap(({ path, parameters }) =>
      parameters.map((it) => [it, pathParameters(path).indexOf(it.name)] as const)
    ),
  );
  const keyOf = (it: Parameter) => it.in === "path" ? String(positions.get(it)) : rules.PARAMETER.keys[0]!(it);
  return pairUp(was.parameters, now.parameters, keyOf).filter((pair): pair is [Parameter, Parameter] =>
    pair.every(Boolean)
  );
}

/** A query cannot tell a list of one value from that value. */
function withLoneValue(now: Schema | undefined, was: Schema | undefined): Schema | undefined {
  return now?.items && !was?.items ? { anyOf: [now, now.items] } : now;
}

function slotOfEvent(owner: [MessageEvent, MessageEvent]): Slot {
  const [was, now] = owner;
  const writer = now.direction === "emits" ? "server" : "client";
  return { kind: "payloadField", writer, owner, was: was.schema, now: now.schema, whole: "(the payload)" };
}

function isGraphql(fact: Endpoint | MessageEvent): boolean {
  return "protocol" in fact && fact.protocol === "graphql";
}

function changeOf(finding: Finding, slots: Slot[]): Located {
  const { aspect, path, detail, at } = finding;
  const { kind, writer, whole, owner: [, now] } = slots[0]!;
  const owners = new Map(slots.map(({ owner: [was, now] }) => [now, was]));
  const [parent, ...otherParents] = [...owners.keys()].map((it) =>
    "protocol" in it ? rules.ENDPOINT.name(it) : rules.EVENT.name(it)
  );
  // GraphQL refuses a request with an argument that it does not know.
  const isRefused = aspect === "removed" && isGraphql(now);
  const change: Change = {
    id: `${ID_STEMS[kind]}-${aspect}`,
    kind,
    change: aspect === "removed" ? "removed" : aspect.startsWith("added") ? "added" : "changed",
    name: /^(\[|$)/.test(path) ? whole + path : path,
    parent,
    ...otherParents.length > 0 && { otherParents },
    project: now.project,
    ...detail && { detail },
    breaking: breaks(finding, writer) || isRefused,
    at: at ?? now.evidence[0]!,
  };
  return { change, subjects: [...owners.values()] };
}
