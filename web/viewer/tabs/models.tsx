/** @jsx h */
import type { Column, DataModel } from "../../../src/inventory/types.ts";
import { counted } from "../../../src/output/formats/terminal_text.ts";
import { Diagram } from "../diagram.tsx";
import { h, useMemo } from "../preact.ts";
import { matcher, Table } from "../table.tsx";
import { openPart, projectText, shortPlace, type TabProps } from "./tab.ts";

const MAX_DRAWN = 30;
const MAX_ARROWS = 60;

/** The models with the most relations, and an arrow from each to those that it points to. */
function relationGraph(models: DataModel[]) {
  const idOf = (project: string, name: string) => `${project}/${name}`;
  const known = new Set(models.map(({ project, name }) => idOf(project, name)));
  const all = new Map(
    models.flatMap(({ project, name, relations }) =>
      relations.filter(({ target }) => target !== name && known.has(idOf(project, target))).map(({ kind, target }) => {
        const ends = [idOf(project, name), idOf(project, target)];
        const [from, to] = (kind === "one-to-many" ? ends.reverse() : ends) as [string, string];
        return [[from, to].sort().join(" "), { from, to, kind: kind === "many-to-many" ? "event" : "calls" }] as const;
      })
    ),
  );
  const degrees = new Map<string, number>();
  for (const { from, to } of all.values()) for (const id of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  const ids = new Set([...degrees].sort(([, a], [, b]) => b - a).slice(0, MAX_DRAWN).map(([id]) => id));
  const drawn = [...new Map(models.map((model) => [idOf(model.project, model.name), model]))].filter(([id]) =>
    ids.has(id)
  );
  return {
    drawn,
    arrows: [...all.values()].filter(({ from, to }) => ids.has(from) && ids.has(to)).slice(0, MAX_ARROWS),
    related: degrees.size,
  };
}

export function Models(props: TabProps) {
  const { inventory: { models }, place: { query } } = props;
  const { drawn, arrows, related } = useMemo(() => relationGraph(models.filter(({ name }) => matcher(query)(name))), [
    models,
    query,
  ]);
  const open = (model: DataModel) => openPart(props, { models: [model] }, <Columns model={model} />);
  const boxes = drawn.map(([id, model]) => ({
    id,
    kind: "project",
    label: model.name,
    detail: counted(model.columns.length, "column"),
    onChoose: () => open(model),
  }));
  return (
    <div>
      {arrows.length > 0 && <Diagram label="Relations between the models" boxes={boxes} arrows={arrows} />}
      {arrows.length > 0 && (
        <p class="legend">
          <span class="calls">belongs to</span>
          <span class="event">many to many</span>
          {related > drawn.length && `The ${drawn.length} most related of ${related} models are drawn.`}
        </p>
      )}
      <Table<DataModel>
        label="data models"
        rows={models}
        query={query}
        onOpen={open}
        columns={[
          { title: "Model", text: ({ name }) => name, code: true },
          { title: "Table", text: ({ table = "" }) => table, code: true },
          { title: "Columns", text: ({ columns }) => columns.map(({ name }) => name).join(", ") },
          { title: "Project", text: projectText(props), code: true },
          { title: "Declared at", text: shortPlace, code: true },
        ]}
      />
    </div>
  );
}

function Columns({ model }: { model: DataModel }) {
  return (
    <Table<Column>
      label="columns"
      rows={model.columns}
      query=""
      columns={[
        { title: "Column", text: ({ name }) => name, code: true },
        { title: "Type", text: ({ type = "" }) => type, code: true },
        {
          title: "Constraints",
          text: (it) =>
            [it.primaryKey && "primary key", it.unique && "unique", it.nullable === false && "not null"].filter(Boolean)
              .join(", "),
        },
        { title: "References", text: ({ references = "" }) => references, code: true },
      ]}
    />
  );
}
