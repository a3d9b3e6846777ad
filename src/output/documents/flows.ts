// Sentences about how the parts of a system meet.
import { codeSpan, inlineText } from "../../formats/markdown.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Inventory } from "../../inventory/types.ts";
import { counted } from "../formats/terminal_text.ts";
import { codeList, inWords } from "./prose.ts";

const VERBS = { calls: "calls", event: "sends events to", uses: "uses", imports: "imports" };
const PROTOCOLS = { http: "HTTP endpoint", graphql: "GraphQL field", grpc: "RPC", websocket: "WebSocket path" };

/** A project by its path, and the root by its name. Anything else by the name that it has. */
export function subjectOf({ projects, name }: Inventory, path: string): string {
  const project = projects.find((it) => it.path === path);
  return path === "." ? codeSpan(project?.name ?? name) : project ? codeSpan(path) : inlineText(path);
}

/** For each project: what it serves and through which guards, then whom it calls, and what it uses. */
export function flowSentences(inventory: Inventory): string[] {
  const served = [...groupBy(inventory.endpoints, ({ project }) => project)].sort(([, a], [, b]) => b.length - a.length)
    .map(([project, endpoints]) => {
      const kinds = [...groupBy(endpoints, ({ protocol }) => PROTOCOLS[protocol])].map(([noun, { length }]) =>
        counted(length, noun)
      );
      const guards = [...groupBy(endpoints.flatMap((it) => it.guards), (it) => it)].sort(([, a], [, b]) =>
        b.length - a.length
      ).map(([guard]) => guard);
      return `Requests reach ${subjectOf(inventory, project)} through ${inWords(kinds)}${
        guards.length > 0 ? `. Middleware and guards on the way: ${codeList(guards, 4)}` : ""
      }.`;
    });
  const linked = [...groupBy(inventory.links.filter(({ kind }) => kind !== "imports"), ({ from }) => from)].map(
    ([from, links]) => {
      const clauses = [...groupBy(links, ({ kind }) => VERBS[kind])].map(([verb, same]) =>
        `${verb} ${inWords(same.map(({ to }) => subjectOf(inventory, to)), 12)}`
      );
      return `${subjectOf(inventory, from)} ${clauses.join("; it ")}.`;
    },
  );
  return [...served, ...linked];
}
