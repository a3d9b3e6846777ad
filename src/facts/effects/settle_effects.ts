// Gives each endpoint, consumer and job its effects, once the models, the events and the requests are known.
import { looseName } from "../../adapters/shared/schema/history.ts";
import type { Mentions } from "../../code/adapter/effects.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { distinctEvidence, doubtList } from "../../inventory/merge_facts.ts";
import { compareText } from "../../inventory/order.ts";
import type { Acting, Call, DataModel, Effect } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { Findings } from "../findings.ts";
import { type Actor, actorsIn } from "./actors.ts";
import { keyOfStart, type Touch, type Vertex } from "./graph.ts";
import { sendingsOf } from "./sendings.ts";
import { type Deed, Summaries } from "./summaries.ts";

export function settleEffects(findings: Findings, models: DataModel[], calls: Call[], map: ProjectMap): void {
  const { vertices, starts } = findings.graph;
  const modelNamed = modelFinder(models);
  const targets = targetsOf(models);
  const deeds = [
    ...vertices.flatMap((vertex) =>
      vertex.touches.flatMap((touch) => {
        const model = modelNamed(touch.name, map.projectOf(vertex.file));
        if (model) return { ...accessOf(vertex, touch, model), target: targets.get(model)! };
        if (touch.isTentative) return [];
        if (touch.isOfLibrary) return accessOf(vertex, touch);
        // Without any schema, the name in the query is all that is known of a table.
        if (models.length === 0) return { ...accessOf(vertex, touch), uncertain: ["inferred" as const] };
        vertex.unfollowed.push(touch.line);
        return [];
      })
    ),
    ...sendingsOf(vertices, findings.events, calls),
  ];
  const summaries = new Summaries(vertices, deeds);
  const effects = summaries.effectsOf(new Set(starts.values()));
  const vertexOf = ({ start }: Actor) => starts.get(keyOfStart(start)) ?? [];
  // Equal facts are merged later, and the one that speaks for all has to have the effects of all.
  for (const equal of groupBy(actorsIn(findings), ({ identity }) => identity).values()) {
    const known = [...new Set(equal.flatMap(vertexOf))];
    if (known.length === 0) continue;
    const unfollowed = distinctEvidence(known.flatMap((it) => summaries.unfollowedFrom(it)));
    const acting: Acting = {
      effects: merged(known.flatMap((it) => effects.get(it)!)),
      unfollowed: unfollowed.length > 0 ? unfollowed : undefined,
    };
    for (const { fact } of equal) Object.assign(fact, acting);
  }
}

/** Each model's name, or its table's where a project has several tables under one name. */
function targetsOf(models: DataModel[]): Map<DataModel, string> {
  const namesakes = [...groupBy(models, ({ project, name }) => `${project} ${name}`).values()];
  return new Map(namesakes.flatMap((same) => {
    const isShared = same.some(({ table }) => table !== same[0]!.table);
    return same.map((it) => [it, (isShared && it.table) || it.name] as const);
  }));
}

/** Finds a model by its name or its table's, the one of the asking project first. */
function modelFinder(models: DataModel[]): (name: string, project: string) => DataModel | undefined {
  const indexes = [
    groupBy(models, ({ name }) => name),
    groupBy(models, ({ table, name }) => (table ?? name).toLowerCase()),
    groupBy(models, ({ table, name }) => looseName(table ?? name)),
    groupBy(models, ({ name }) => looseName(name)),
  ];
  return (name, project) => {
    const keys = [name, name.toLowerCase(), looseName(name), looseName(name)];
    const found = indexes.flatMap((index, position) => index.get(keys[position]!) ?? []);
    return found.find((it) => it.project === project) ?? found[0];
  };
}

function accessOf(vertex: Vertex, { kind, name, line, columns, isGuess }: Touch, model?: DataModel): Deed {
  return {
    vertex,
    kind,
    target: name,
    line,
    columns: columns && model && columnsOf(model, columns),
    uncertain: isGuess ? ["inferred"] : undefined,
  };
}

/** Undefined where a name that has to be a column is none, as a property is that maps a column of another name. */
function columnsOf(model: DataModel, { listed, others }: Mentions): string[] | undefined {
  const columns = new Map(model.columns.map(({ name }) => [looseName(name), name]));
  const columnFor = (word: string) => columns.get(looseName(word)) ?? columns.get(`${looseName(word)}id`);
  if (!listed.every(columnFor)) return undefined;
  const found = [...listed.map(columnFor), ...others.map((it) => columns.get(looseName(it)))].filter((it) => it);
  return found.length > 0 ? found as string[] : undefined;
}

const KINDS: Effect["kind"][] = ["reads", "writes", "emits", "calls"];

/** One effect for each kind and target, with the surest and shortest evidence. */
function merged(effects: Effect[]): Effect[] {
  const groups = [...groupBy(effects, ({ kind, target }) => `${KINDS.indexOf(kind)} ${target}`)];
  return groups.sort(([a], [b]) => compareText(a, b)).map(([, same]) => {
    const [best] = same.sort((a, b) =>
      a.uncertain!.length - b.uncertain!.length || a.evidence.length - b.evidence.length
    );
    const columns = same.every((it) => it.columns) ? new Set(same.flatMap((it) => it.columns!)) : undefined;
    return {
      ...best!,
      columns: columns && [...columns].sort(compareText),
      evidence: distinctEvidence(best!.evidence),
      uncertain: doubtList(best!.uncertain!),
    };
  });
}
