import { groupBy } from "../../inventory/group_by.ts";
import type { Link } from "../../inventory/types.ts";
import type { Findings } from "../findings.ts";

/** Whether a name that a consumer listens for takes in an emitted one, also through a broker's wildcards. */
function listensFor(pattern: string, name: string): boolean {
  if (pattern === name || !/[*#>]/.test(pattern)) return pattern === name;
  const [wanted, given] = [pattern.split("."), name.split(".")];
  const open = wanted.findIndex((part) => part === "#" || part === ">");
  return (open >= 0 || wanted.length === given.length) &&
    wanted.slice(0, open < 0 ? undefined : open).every((part, index) => part === "*" || part === given[index]);
}

/** A link from each project that emits an event to each other that consumes it. */
export function eventLinks(events: Findings["events"]): Link[] {
  const shared = events.filter(({ transport, uncertain }) =>
    transport !== "in-process" && !uncertain?.includes("partial")
  );
  const consumers = shared.filter(({ direction }) => direction === "consumes");
  const [byName, patterns] = [
    groupBy(consumers, ({ name }) => name),
    consumers.filter(({ name }) => /[*#>]/.test(name)),
  ];
  return shared.filter(({ direction }) => direction === "emits").flatMap((emitted) =>
    [...byName.get(emitted.name) ?? [], ...patterns.filter(({ name }) => listensFor(name, emitted.name))]
      .filter(({ project, transport }) =>
        project !== emitted.project &&
        (transport === emitted.transport || [transport, emitted.transport].includes("nestjs"))
      )
      .map((consumer): Link => ({
        from: emitted.project,
        to: consumer.project,
        kind: "event",
        via: [emitted.name],
        evidence: [emitted.evidence[0]!, consumer.evidence[0]!],
      }))
  );
}
