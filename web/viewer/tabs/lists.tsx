/** @jsx h */
// The tabs that are one table.
import type { AgentComponent, Gap, MessageEvent } from "../../../src/inventory/types.ts";
import { knownPlaceOf } from "../../../src/output/formats/places.ts";
import { type Uses, usesInOrder } from "../../../src/output/formats/technology_order.ts";
import { firstFew } from "../../../src/output/formats/terminal_text.ts";
import { lossOf, Remedy } from "../facts/gap.tsx";
import { PLACE_COLUMN, projectColumn } from "../parts/columns.ts";
import { EntryLink, FactLink } from "../parts/links.tsx";
import { Table } from "../parts/table.tsx";
import { shortened } from "../parts/text.ts";
import { h, useMemo } from "../preact.ts";
import { useView } from "../view.ts";

export function TechStack() {
  const { catalog, inventory } = useView();
  const rows = useMemo(() => usesInOrder(inventory.technologies), [inventory]);
  const users = (uses: Uses) => catalog.projects.size > 1 ? uses.map(({ project }) => catalog.nameOf(project)) : [];
  return (
    <Table<Uses>
      label="technologies"
      rows={rows}
      columns={[
        {
          title: "Technology",
          text: ([{ name }]) => name,
          cell: ([{ name }]) => <EntryLink entry={catalog.withId(`technology::${name}`)!} />,
          look: "main",
        },
        {
          title: "Version",
          text: (uses) => firstFew([...new Set(uses.flatMap(({ version }) => version ?? []))], 3),
          look: "code main",
        },
        { title: "Category", text: ([{ category }]) => category },
        { title: "Role", text: ([{ role }]) => role, look: "quiet" },
        { title: "Projects", text: (uses) => firstFew(users(uses), 2) },
      ]}
    />
  );
}

export function Events() {
  const { catalog, inventory } = useView();
  return (
    <Table<MessageEvent>
      label="events"
      rows={inventory.events}
      columns={[
        { title: "Event", text: ({ name }) => name, cell: (it) => <FactLink fact={it} />, look: "main" },
        {
          title: "Direction",
          text: ({ direction }) => direction,
          cell: ({ direction }) => <span class={`tag ${direction === "emits" ? "violet" : "blue"}`}>{direction}</span>,
          look: "tight",
        },
        { title: "Transport", text: ({ transport }) => transport, look: "tight" },
        { title: "Handler", text: ({ handler = "" }) => handler, look: "code quiet" },
        projectColumn(catalog),
        PLACE_COLUMN,
      ]}
    />
  );
}

export function Components() {
  return (
    <Table<AgentComponent>
      label="agent components"
      rows={useView().inventory.agentComponents}
      columns={[
        { title: "Name", text: ({ name }) => name, cell: (it) => <FactLink fact={it} />, look: "main" },
        { title: "Type", text: ({ type }) => type },
        { title: "Category", text: ({ category = "" }) => category },
        {
          title: "Description",
          text: ({ description = "" }) => description,
          cell: ({ description }) => description && shortened(description, 200),
          look: "prose",
        },
      ]}
    />
  );
}

export function Gaps() {
  const { gaps } = useView().inventory;
  if (gaps.length === 0) return <p class="empty">There are no gaps: nothing was skipped, unreadable or unresolved.</p>;
  return (
    <Table<Gap>
      label="gaps"
      rows={gaps}
      columns={[
        {
          title: "Kind",
          text: ({ kind }) => kind,
          cell: ({ kind, accepted }) => (
            <span class={accepted ? "tag" : "tag amber"}>{kind}{accepted && ", accepted"}</span>
          ),
          look: "main tight",
        },
        {
          title: "What is missing",
          text: (it) => `${it.message} ${knownPlaceOf(it)}`,
          cell: (it) => [<FactLink fact={it} />, <code class="place">{knownPlaceOf(it)}</code>],
          look: "main prose",
        },
        { title: "May hide", text: lossOf, look: "quiet" },
        {
          title: "Remedy",
          text: ({ remedy = "" }) => remedy,
          cell: ({ remedy }) => remedy && <Remedy text={remedy} />,
          look: "prose",
        },
      ]}
    />
  );
}
