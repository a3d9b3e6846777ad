// Sentences about how the parts of a system meet.
import { LINK_VERBS } from "../../answers/facts.ts";
import { codeSpan, inlineText } from "../../formats/markdown.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { capped } from "../../inventory/guard.ts";
import { compareText } from "../../inventory/order.ts";
import type { Endpoint, Inventory, Link } from "../../inventory/types.ts";
import { counted } from "../formats/terminal_text.ts";
import { codeList, inWords } from "./prose.ts";
import { productEndpoints, sideProjects } from "./side_projects.ts";

const STATES = { required: "required", optional: "optional", none: "not asked", unknown: "not determined" };
const PROTOCOLS = { http: "HTTP endpoint", graphql: "GraphQL field", grpc: "RPC", websocket: "WebSocket path" };

/** A project by its path, and the root by its name. A folder by its path, and anything else by its name. */
export function subjectOf({ projects, name }: Inventory, path: string): string {
  const project = projects.find((it) => it.path === path);
  if (path === ".") return codeSpan(project?.name ?? name);
  const looksLikeFolder = /[/.]\w/.test(path);
  return project || looksLikeFolder ? codeSpan(path) : inlineText(path);
}

/** For each project: what it serves and behind which authentication, then whom it calls, and what it uses. */
export function flowSentences(inventory: Inventory): string[] {
  const aside = sideProjects(inventory);
  const isOfProduct = ({ from, to, evidence }: Link) =>
    !aside.has(from) && !aside.has(to) && !evidence.every(({ file }) => file.startsWith(".github/"));
  const served = groupBy(productEndpoints(inventory, aside), ({ project }) => project);
  const links = groupBy(
    inventory.links.filter((it) => it.kind !== "imports" && isOfProduct(it)),
    ({ from }) => from,
  );
  return [...new Set([...served.keys(), ...links.keys()])].sort(compareText).flatMap((path) => {
    const subject = subjectOf(inventory, path);
    const sentences = [
      served.has(path) && `Requests reach ${subject} through ${servedText(served.get(path)!)}.`,
      links.has(path) && `${subject} ${linksText(links.get(path)!, inventory)}.`,
    ];
    return sentences.filter(Boolean).join(" ");
  });
}

function servedText(endpoints: Endpoint[]): string {
  const kinds = [...groupBy(endpoints, ({ protocol }) => PROTOCOLS[protocol])].map(([noun, { length }]) =>
    counted(length, noun)
  );
  const byState = groupBy(endpoints, ({ authentication }) => authentication?.state ?? "unknown");
  const states = Object.entries(STATES).flatMap(([state, words]) => {
    const own = byState.get(state);
    if (!own) return [];
    const guards = state === "required" ? own.flatMap((it) => it.authentication!.by).sort(compareText) : [];
    return `${words} for ${own.length}${guards.length > 0 ? ` (${codeList(guards.map(capped), 3)})` : ""}`;
  });
  return `${inWords(kinds)}. Authentication is ${inWords(states)}`;
}

function linksText(links: Link[], inventory: Inventory): string {
  const verbOf = ({ kind, uncertain }: Link) =>
    uncertain ? `may ${LINK_VERBS[kind].replace(/s\b/, "")}` : LINK_VERBS[kind];
  return [...groupBy(links, verbOf)]
    .map(([verb, same]) => `${verb} ${inWords(same.map(({ to }) => subjectOf(inventory, to)), 12)}`).join("; it ");
}
