/** @jsx h */
/** @jsxFrag Fragment */
import type { Column, DataModel } from "../../../src/inventory/types.ts";
import type { Tie, TieEnd } from "../models/ties.ts";
import { FactLink } from "../parts/links.tsx";
import { Section } from "../parts/list.tsx";
import { Properties } from "../parts/properties.tsx";
import { joined } from "../parts/text.ts";
import { Fragment, h } from "../preact.ts";
import { useView } from "../view.ts";
import { Causes } from "./effects.tsx";

const MAX_COLUMNS_AT_FIRST = 60;

export function ModelFacts({ model }: { model: DataModel }) {
  const { catalog, go } = useView();
  const { description, table, columns } = model;
  const ties = catalog.tiesOf(model);
  const draw = () => go({ tab: "models", model: catalog.entryOf(model).id, query: "", fact: "" });
  const columnRow = ({ name, type, primaryKey, unique, nullable, references }: Column) => [
    <span>
      <code class="name">{name}</code> <span class="type">{type}</span>
      {references && [" → ", <End end={catalog.findModel(references, model)} />]}
    </span>,
    <small class="aside">
      {joined(primaryKey && "primary key", unique && "unique", nullable === false && "not null")}
    </small>,
  ];
  const tieRow = ({ from, to, kind, name }: Tie) => {
    const ends = kind.split("-to-");
    return [
      <span>
        <End end={from === model ? to : from} /> <small>{name}</small>
      </span>,
      <small class="aside">{(from === model ? ends : ends.reverse()).join(" to ")}</small>,
    ];
  };
  return (
    <>
      {description && <p>{description}</p>}
      <Properties
        of={{
          Table: table && <code>{table}</code>,
          Diagram: ties.length > 0 && (
            <button type="button" class="link" onClick={draw}>Show it with its neighbours</button>
          ),
        }}
      />
      <Section title="Columns" items={columns} first={MAX_COLUMNS_AT_FIRST}>{columnRow}</Section>
      <Section title="Relations" items={ties}>{tieRow}</Section>
      <Causes title="Written by" target={model} kind="writes" />
      <Causes title="Read by" target={model} kind="reads" />
    </>
  );
}

function End({ end }: { end: TieEnd }) {
  return typeof end === "string" ? <code>{end}</code> : <FactLink fact={end} />;
}
