// The models that most others are tied to, as a Mermaid entity relationship diagram.
import type { Column, DataModel, Relation } from "../../inventory/types.ts";
import { plainText } from "./mermaid.ts";

const MAX_MODELS = 12;
const MAX_TIES = 24;
const MAX_COLUMNS = 6;
const MAX_NAME = 60;
const ENDS: Record<Relation["kind"], string> = {
  "one-to-one": "|o--o|",
  "one-to-many": "|o--o{",
  "many-to-one": "}o--o|",
  "many-to-many": "}o--o{",
};

interface Tie extends Pick<Relation, "name" | "kind"> {
  from: DataModel;
  to: DataModel;
}

/** The diagram without a code fence, and what it leaves out. Undefined where no model is tied to another. */
export function modelDiagram(models: DataModel[]): { text: string; note?: string } | undefined {
  const all = tiesOf(models);
  if (all.length === 0) return undefined;
  const counts = new Map<DataModel, number>();
  for (const model of all.flatMap(({ from, to }) => [from, to])) counts.set(model, (counts.get(model) ?? 0) + 1);
  const shown = models.toSorted((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0)).slice(0, MAX_MODELS);
  const idOf = (model: DataModel) => `m${shown.indexOf(model) + 1}`;
  const ties = all.filter(({ from, to }) => shown.includes(from) && shown.includes(to)).slice(0, MAX_TIES);
  const lines = [
    ...shown.flatMap((model) => entityLines(model, idOf(model))),
    ...ties.map(({ from, to, kind, name }) =>
      `${idOf(from)} ${ENDS[kind]} ${idOf(to)} : "${plainText(name, MAX_NAME)}"`
    ),
  ];
  const cuts = [
    shown.length < models.length && `${shown.length} of ${models.length} models`,
    ties.length < all.length && `${ties.length} of ${all.length} ties`,
    shown.some(({ columns }) => columns.length > MAX_COLUMNS) && `at most ${MAX_COLUMNS} columns a model`,
  ].filter(Boolean);
  const note = `Drawn are ${cuts.join(", ")}. \`context.json\` has all tables and columns.`;
  return { text: `erDiagram\n${lines.map((line) => `  ${line}\n`).join("")}`, ...cuts.length > 0 && { note } };
}

/** One tie for each two models, from a relation or else a foreign key. */
function tiesOf(models: DataModel[]): Tie[] {
  const keyOf = (project: string, name: string) => `${project}\0${name}`;
  const indexes = new Map(models.map(({ project, name }, index) => [keyOf(project, name), index]));
  const ties = new Map<string, Tie>();
  const foreignKeys = ({ columns }: DataModel) =>
    columns.flatMap(({ name, references: target, unique }): Relation[] =>
      target ? [{ name, target, kind: unique ? "one-to-one" : "many-to-one" }] : []
    );
  for (const [index, from] of models.entries()) {
    for (const { name, kind, target } of [...from.relations, ...foreignKeys(from)]) {
      const other = indexes.get(keyOf(from.project, target));
      if (other === undefined) continue;
      const pair = `${Math.min(index, other)} ${Math.max(index, other)}`;
      if (!ties.has(pair)) ties.set(pair, { from, to: models[other]!, name, kind });
    }
  }
  return [...ties.values()];
}

function entityLines({ name, columns }: DataModel, id: string): string[] {
  const head = `${id}["${plainText(name, MAX_NAME)}"]`;
  const keysFirst = columns.toSorted((a, b) => Number(b.primaryKey ?? false) - Number(a.primaryKey ?? false));
  const lines = keysFirst.slice(0, MAX_COLUMNS).map(columnLine);
  return lines.length > 0 ? [`${head} {`, ...lines, "}"] : [head];
}

function columnLine({ name, type = "", primaryKey, references }: Column): string {
  const keys = [primaryKey && "PK", references && "FK"].filter(Boolean).join(", ");
  return `  ${wordOf(/[\w.]+/.exec(type)?.[0].split(".").at(-1) || "_")} ${wordOf(name)} ${keys}`.trimEnd();
}

/** A column's name or type cannot be quoted, must start with a letter, and must not read as a key's mark. */
function wordOf(text: string): string {
  return text.slice(0, MAX_NAME).replace(/\W/g, "_").replace(/^(?=\d|$|[pfu]k$)/i, "_").replace(/direction$/i, "$&_");
}
