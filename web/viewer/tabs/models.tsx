/** @jsx h */
/** @jsxFrag Fragment */
import type { DataModel } from "../../../src/inventory/types.ts";
import { firstFew } from "../../../src/output/formats/terminal_text.ts";
import { ModelMap } from "../models/model_map.tsx";
import { PLACE_COLUMN, projectColumn } from "../parts/columns.ts";
import { FactLink } from "../parts/links.tsx";
import { Table } from "../parts/table.tsx";
import { Fragment, h } from "../preact.ts";
import { useView } from "../view.ts";

const columnNames = ({ columns }: DataModel) => columns.map(({ name }) => name);

export function Models() {
  const { catalog, inventory, place } = useView();
  return (
    <>
      {!place.query && <ModelMap />}
      <Table<DataModel>
        label="data models"
        rows={inventory.models}
        columns={[
          { title: "Model", text: ({ name }) => name, cell: (it) => <FactLink fact={it} />, look: "main" },
          { title: "Table", text: ({ table = "" }) => table, look: "code" },
          {
            title: "Columns",
            text: (it) => columnNames(it).join(", "),
            cell: (it) => firstFew(columnNames(it), 5),
            look: "prose",
          },
          projectColumn(catalog),
          PLACE_COLUMN,
        ]}
      />
    </>
  );
}
