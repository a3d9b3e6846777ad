// What changed of an endpoint's body, statuses and authentication. What either scan does not know is no break.
import { isUnknown } from "../../inventory/schemas.ts";
import type { Authentication, Endpoint, Reply } from "../../inventory/types.ts";
import { schemaText } from "../schema_text.ts";
import { type Pair, pairUp } from "./pairs.ts";
import type { Change, ChangeId } from "./types.ts";

/** A change without its place. */
export type PartChange = Omit<Change, "at">;

type Body = NonNullable<Endpoint["request"]>;

const BODY = { kind: "request", name: "body" } as const;

const isSuccess = ({ status }: Reply) => status < 400;

export function authenticationChanges(
  { authentication: was }: Endpoint,
  { authentication: now }: Endpoint,
): PartChange[] {
  if (!was || !now || was.state === now.state || was.state === "unknown") return [];
  if (now.state === "unknown" && was.state !== "required") return [];
  const id = idOfStates(was, now);
  const inWords = ({ state, by }: Authentication) => by.length > 0 ? `${state} (${by.join(", ")})` : state;
  return [{
    id,
    kind: "authentication",
    change: id === "authentication-lost" ? "removed" : "changed",
    name: "authentication",
    detail: `${inWords(was)} → ${inWords(now)}`,
    breaking: id === "authentication-became-required",
  }];
}

function idOfStates(was: Authentication, now: Authentication): ChangeId {
  if (now.state === "unknown") return "authentication-became-unknown";
  if (now.state === "required") return "authentication-became-required";
  return was.state === "required" ? "authentication-lost" : "authentication-changed";
}

/** Both endpoints have to come from scans with schemas. */
export function requestChanges(was: Endpoint, now: Endpoint): PartChange[] {
  const [before, after] = [was.request, now.request];
  if (now.protocol === "graphql") return [];
  if (before && after) return bodyChanges(before, after);
  if (before && takesNone(now)) return [{ id: "request-removed", ...BODY, change: "removed", breaking: false }];
  if (!after || !takesNone(was)) return [];
  const breaking = after.required && (!isUnknown(after.schema) || after.schema.required !== undefined);
  const detail = `${after.required ? "required" : "optional"}, ${schemaText(after.schema)}`;
  return [{ id: breaking ? "request-added-required" : "request-added", ...BODY, change: "added", detail, breaking }];
}

function bodyChanges(before: Body, after: Body): PartChange[] {
  const changed = (id: ChangeId, detail: string, breaking: boolean) => (
    { id, ...BODY, change: "changed" as const, detail, breaking }
  );
  const isKnown = [before, after].every(({ schema }) => !isUnknown(schema) || schema.type);
  return [
    before.mediaType !== after.mediaType &&
    changed("request-media-type-changed", `${before.mediaType} → ${after.mediaType}`, isKnown),
    after.required && !before.required && changed("request-became-required", "optional → required", isKnown),
    before.required && !after.required && changed("request-became-optional", "required → optional", false),
  ].filter((it) => it !== false);
}

/** A request is also absent where the handler was not understood. */
function takesNone({ request, body, responses }: Endpoint): boolean {
  return !request && !body && responses !== undefined;
}

/** By status and media type, else by status. Where one success is left on each side, one took the other's place. */
export function replyPairs({ responses: before }: Endpoint, { responses: after }: Endpoint): Pair<Reply>[] {
  if (!before || !after) return [];
  const hasOneSuccess = [before, after].every((replies) => replies.filter(isSuccess).length === 1);
  return pairUp(
    before,
    after,
    ({ status, mediaType }) => `${status} ${mediaType}`,
    ({ status }) => String(status),
    (reply) => hasOneSuccess && isSuccess(reply) ? "success" : String(reply.status),
  );
}

export function responseChanges(was: Endpoint, now: Endpoint): PartChange[] {
  // Every endpoint can succeed, so a list without a success has missed it.
  const knowsSuccess = [was, now].every(({ responses }) => responses?.some(isSuccess));
  return replyPairs(was, now).flatMap(([before, after]): PartChange[] => {
    const reply = (before ?? after)!;
    const part = { kind: "response", name: String(reply.status) } as const;
    if (isSuccess(reply) && !knowsSuccess) return [];
    if (!before) return [{ id: "response-added", ...part, change: "added", breaking: false }];
    if (!after) return [{ id: "response-removed", ...part, change: "removed", breaking: isSuccess(before) }];
    const changed = (id: ChangeId, from: unknown, to: unknown, breaking: boolean) => (
      { id, ...part, change: "changed" as const, detail: `${from ?? "no body"} → ${to ?? "no body"}`, breaking }
    );
    const areBodiesKnown = [before, after].every(({ mediaType, schema }) =>
      !mediaType || !isUnknown(schema) || schema?.type
    );
    const breaksReaders = areBodiesKnown && before.mediaType !== undefined;
    return [
      before.status !== after.status && changed("response-status-changed", before.status, after.status, true),
      before.mediaType !== after.mediaType &&
      changed("response-media-type-changed", before.mediaType, after.mediaType, breaksReaders),
    ].filter((it) => it !== false);
  });
}
