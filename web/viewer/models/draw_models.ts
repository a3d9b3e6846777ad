import type { DataModel } from "../../../src/inventory/types.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Arrow, Box, Drawing, End } from "../diagram/drawing.ts";
import { counted, shortened } from "../parts/text.ts";
import { nameOfEnd, type Tie, type TieEnd } from "./ties.ts";

/** Up to this many models, each lists its columns. */
const MAX_DETAILED = 10;
const MAX_ROWS = { chosen: 24, other: 7 };

/** Some relations with their models. */
export function drawModels(ties: Tie[], chosen: DataModel | undefined, catalog: Catalog): Drawing {
  const idOf = (end: TieEnd) => typeof end === "string" ? `missing:${end}` : catalog.entryOf(end).id;
  const ends = new Set([...chosen ? [chosen] : [], ...ties.flatMap(({ from, to }) => [from, to])]);
  const boxes = [...ends].map((end): Box => {
    if (typeof end === "string") {
      return { id: idOf(end), kind: "external", label: end, detail: "not found in the scan" };
    }
    const isChosen = end === chosen;
    const rows = isChosen || ends.size <= MAX_DETAILED ? rowsOf(end, MAX_ROWS[isChosen ? "chosen" : "other"]) : [];
    return { id: idOf(end), kind: "model", label: end.name, rows, isChosen };
  });
  const arrows = ties.map(({ from, to, kind, name, declaredBy }): Arrow => {
    const [tail, head] = kind.split("-to-") as [End, End];
    const sentence = `${nameOfEnd(from)} is ${tail} to ${head} with ${nameOfEnd(to)}: ${name}`;
    return {
      from: idOf(from),
      to: idOf(to),
      kind: "relation",
      tail,
      head,
      name: sentence,
      label: name,
      fact: idOf(declaredBy),
    };
  });
  return { boxes, arrows };
}

function rowsOf({ columns }: DataModel, most: number): Box["rows"] {
  const shown = columns.length > most ? columns.slice(0, most - 1) : columns;
  const rows = shown.map((
    { name, type = "", primaryKey },
  ): [string, string] => [name, primaryKey ? "key" : shortened(type, 16)]);
  return shown === columns ? rows : [...rows, ["", counted(columns.length - shown.length, "more column")]];
}
