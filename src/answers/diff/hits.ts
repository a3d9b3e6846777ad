// Who depends on what a breaking change took away, in the new tree.
import { groupBy } from "../../inventory/group_by.ts";
import { pathShape } from "../../inventory/path_template.ts";
import type { Call, DataModel, Endpoint, Inventory, MessageEvent } from "../../inventory/types.ts";
import { endpointKey, SystemGraph, touchesColumn } from "../impact/system_graph.ts";
import { oneForEachLine } from "../line_keys.ts";
import type { Hit, Located, Subject } from "./types.ts";

const addressOf = ({ method, path }: Pick<Call, "method" | "path">) => `${method} ${pathShape(path)}`;
const callKey = (call: Call) => `${call.project} ${addressOf(call)}`;

export class Dependents {
  readonly #graph: SystemGraph;
  /** The calls of the new tree, by the endpoint that answers them or that answered them in the old one. */
  readonly #calls: Map<string, { call: Call }[]>;
  readonly #unanswered: Map<string, Call[]>;
  readonly #models: Map<string, DataModel[]>;

  /** The old inventory has to have the new project paths. */
  constructor(before: Inventory, after: Inventory) {
    this.#graph = new SystemGraph(after);
    const oldCalls = groupBy(before.calls ?? [], callKey);
    // A call that another project answers has followed its endpoint there.
    const answerersOf = (call: Call) =>
      [call, ...oldCalls.get(callKey(call)) ?? []].flatMap(({ endpoint }) => endpoint ?? [])
        .filter((it) => !call.endpoint || it.project === call.endpoint.project);
    const answered = (after.calls ?? []).flatMap((call) => answerersOf(call).map((endpoint) => ({ call, endpoint })));
    this.#calls = groupBy(answered, ({ endpoint }) => endpointKey(endpoint));
    this.#unanswered = groupBy((after.calls ?? []).filter(({ endpoint, host }) => !endpoint && !host), addressOf);
    this.#models = groupBy(after.models, ({ project }) => project);
  }

  hitBy({ change, subjects }: Located): Hit[] {
    const column = change.kind === "column" ? change.name : undefined;
    const hits = subjects.flatMap((subject) => this.#hitsOn(subject, column));
    return oneForEachLine(hits, ({ at }) => at);
  }

  #hitsOn(subject: Subject, column: string | undefined): Hit[] {
    if ("protocol" in subject) return this.#callersOf(subject);
    return "direction" in subject ? this.#otherEndsOf(subject) : this.#usersOf(subject, column);
  }

  #callersOf(endpoint: Endpoint): Hit[] {
    const calls = [
      ...this.#calls.get(endpointKey(endpoint))?.map(({ call }) => call) ?? [],
      ...this.#unanswered.get(addressOf(endpoint)) ?? [],
    ];
    return calls.map(({ project, evidence }) => ({ how: "called", project, at: evidence[0]! }));
  }

  #otherEndsOf(event: MessageEvent): Hit[] {
    const how = event.direction === "emits" ? "consumed" : "emitted";
    return this.#graph.otherEndsOf(event).map(({ project, evidence }) => ({ how, project, at: evidence[0]! }));
  }

  #usersOf({ project, name, table }: DataModel, column: string | undefined): Hit[] {
    const isSuccessor = (it: DataModel) => it.name === name || (table && it.table === table);
    const successors = this.#models.get(project)?.filter(isSuccessor) ?? [];
    return successors.flatMap((model) => this.#graph.edgesTo(this.#graph.nodeOf(model)))
      .filter(({ effect }) => effect && (column === undefined || touchesColumn(effect, column)))
      .map(({ from, effect }) => ({ how: "used", project: from.project, at: effect!.evidence[0]! }));
  }
}
