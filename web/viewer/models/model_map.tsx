/** @jsx h */
import { groupBy } from "../../../src/inventory/group_by.ts";
import type { DataModel } from "../../../src/inventory/types.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { Diagram } from "../diagram/diagram.tsx";
import type { Box } from "../diagram/drawing.ts";
import { END_SHAPES } from "../diagram/shapes.tsx";
import { Picker } from "../parts/picker.tsx";
import { counted } from "../parts/text.ts";
import { h, useMemo } from "../preact.ts";
import { useView } from "../view.ts";
import { drawModels } from "./draw_models.ts";
import type { Tie, TieEnd } from "./ties.ts";

/** With more relations the diagram starts at one model. */
const MAX_TIES_AT_FIRST = 24;
/** More than this cannot be laid out in a time that anyone would wait. */
const MAX_TIES = 300;
const ALL = "all";

function mostTied(ties: Tie[]): DataModel | undefined {
  const counts = new Map<TieEnd, number>();
  for (const end of ties.flatMap(({ from, to }) => [from, to])) counts.set(end, (counts.get(end) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([end]) => end).find((end) => typeof end !== "string");
}

function optionsFor(models: DataModel[], catalog: Catalog): [string, string][] {
  const namesakes = groupBy(models, ({ name }) => name);
  return models.map((model) => {
    const { name, project } = model;
    return [catalog.entryOf(model).id, namesakes.get(name)!.length > 1 ? `${name} (${catalog.nameOf(project)})` : name];
  });
}

/** The relations between the models: all of them, or one model with its neighbours. */
export function ModelMap() {
  const { catalog, inventory: { models }, place, go } = useView();
  const { ties, options, first } = useMemo(() => {
    const own = new Set<TieEnd>(models);
    const ties = catalog.ties.filter(({ from, to }) => own.has(from) || own.has(to));
    return {
      ties,
      options: optionsFor(models, catalog),
      first: ties.length > MAX_TIES_AT_FIRST ? mostTied(ties) : undefined,
    };
  }, [catalog, models]);
  const asked = catalog.withId(place.model);
  const canDrawAll = ties.length <= MAX_TIES;
  const otherwise = place.model === ALL && canDrawAll ? undefined : first;
  const chosen = asked?.kind === "model" ? asked.fact : otherwise;
  const shown = useMemo(() => chosen ? catalog.tiesOf(chosen) : ties, [ties, chosen]);
  const drawing = useMemo(() => drawModels(shown.slice(0, MAX_TIES), chosen, catalog), [shown]);
  if (drawing.boxes.length === 0) return null;

  const choose = ({ id, kind, isChosen }: Box) => kind === "model" && go(isChosen ? { fact: id } : { model: id });
  const controls = [
    <Picker
      label="Model"
      none={canDrawAll ? "All related models" : undefined}
      options={options}
      value={chosen ? catalog.entryOf(chosen).id : ""}
      onChoose={(model) => go({ model: model || ALL })}
    />,
    <Legend />,
  ];
  const count = `${shown.length > MAX_TIES ? `${MAX_TIES} of ` : ""}${counted(shown.length, "relation")}`;
  const note = chosen
    ? `${chosen.name} has ${count}. Choose it to open it, or a neighbour to move on.`
    : `${count}. Choose a model to see it with its neighbours.`;
  return (
    <Diagram
      label="Relations between the models"
      fileName="models"
      {...{ drawing, controls, note }}
      onChoose={choose}
    />
  );
}

function Legend() {
  return (
    <div class="legend">
      {(["one", "many"] as const).map((end) => (
        <span>
          <svg class="arrow relation" viewBox="-28 -6 28 12" aria-hidden="true">
            <path class="line" d={`M-28 0H0${END_SHAPES[end]}`} />
          </svg>
          {end}
        </span>
      ))}
    </div>
  );
}
