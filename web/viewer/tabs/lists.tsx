/** @jsx h */
// The tabs that are one table.
import { CATEGORY } from "../../../src/inventory/categories.ts";
import { costedMessage } from "../../../src/inventory/gaps.ts";
import { groupBy } from "../../../src/inventory/group_by.ts";
import type {
  AgentComponent,
  Endpoint,
  Gap,
  MessageEvent,
  Parameter,
  Technology,
} from "../../../src/inventory/types.ts";
import { h, useMemo } from "../preact.ts";
import { Table } from "../table.tsx";
import { openPart, projectText, shortPlace, type TabProps } from "./tab.ts";

/** One row for a technology, however many projects use it. */
function merged(uses: Technology[]): Technology {
  const versions = [...new Set(uses.flatMap(({ version }) => version ?? []))];
  return {
    ...uses[0]!,
    version: versions.join(", ") || undefined,
    project: uses.length > 3 ? `${uses.length} projects` : uses.map(({ project }) => project).join(", "),
    evidence: uses.flatMap(({ evidence }) => evidence),
  };
}

export function TechStack(props: TabProps) {
  const order: string[] = Object.values(CATEGORY);
  const rows = useMemo(
    () =>
      [...groupBy(props.inventory.technologies, ({ name }) => name).values()].map(merged).sort((a, b) =>
        order.indexOf(a.category) - order.indexOf(b.category) || (a.name < b.name ? -1 : 1)
      ),
    [props.inventory],
  );
  return (
    <Table<Technology>
      label="technologies"
      rows={rows}
      query={props.place.query}
      onOpen={(it) => openPart(props, { technologies: [it] })}
      columns={[
        { title: "Technology", text: ({ name }) => name },
        { title: "Version", text: ({ version = "" }) => version, code: true },
        { title: "Category", text: ({ category }) => category },
        { title: "Role", text: ({ role }) => role },
        { title: "Project", text: projectText(props), code: true },
      ]}
    />
  );
}

export function Endpoints(props: TabProps) {
  const inputs = ({ parameters, body }: Endpoint) => (
    <div>
      {body && (
        <p>
          Body: <code>{body}</code>
        </p>
      )}
      {parameters.length > 0 && (
        <Table<Parameter>
          label="parameters"
          rows={parameters}
          query=""
          columns={[
            { title: "Parameter", text: ({ name }) => name, code: true },
            { title: "In", text: (it) => it.in },
            { title: "Type", text: ({ type = "" }) => type, code: true },
            { title: "Required", text: ({ required }) => required ? "yes" : "no" },
          ]}
        />
      )}
    </div>
  );
  return (
    <Table<Endpoint>
      label="endpoints"
      rows={props.inventory.endpoints}
      query={props.place.query}
      opens={1}
      onOpen={(it) => openPart(props, { endpoints: [it] }, inputs(it))}
      columns={[
        {
          title: "Method",
          text: ({ method }) => method,
          cell: ({ method }) => <span class={`method ${method.toLowerCase()}`}>{method}</span>,
        },
        {
          title: "Path",
          text: ({ path }) => path,
          cell: ({ path, uncertain = [] }) => [path, uncertain.map((it) => <span class="tag doubt">{it}</span>)],
          code: true,
        },
        { title: "Description", text: ({ description = "" }) => description },
        {
          title: "Guards",
          text: ({ guards }) => guards.join(", "),
          cell: ({ guards }) =>
            guards.slice(-2).join(", ") + (guards.length > 2 ? ` and ${guards.length - 2} more` : ""),
        },
        { title: "Project", text: projectText(props), code: true },
        { title: "Declared at", text: shortPlace, code: true },
      ]}
    />
  );
}

export function Events(props: TabProps) {
  return (
    <Table<MessageEvent>
      label="events"
      rows={props.inventory.events}
      query={props.place.query}
      onOpen={(it) => openPart(props, { events: [it] })}
      columns={[
        { title: "Event", text: ({ name }) => name, code: true },
        { title: "Direction", text: ({ direction }) => direction },
        { title: "Transport", text: ({ transport }) => transport },
        { title: "Handler", text: ({ handler = "" }) => handler, code: true },
        { title: "Project", text: projectText(props), code: true },
        { title: "Declared at", text: shortPlace, code: true },
      ]}
    />
  );
}

export function Components(props: TabProps) {
  return (
    <Table<AgentComponent>
      label="agent components"
      rows={props.inventory.agentComponents}
      query={props.place.query}
      onOpen={(it) => openPart(props, { agentComponents: [it] })}
      columns={[
        { title: "Name", text: ({ name }) => name, code: true },
        {
          title: "Type",
          text: ({ type }) => type,
        },
        { title: "Category", text: ({ category = "" }) => category },
        {
          title: "Description",
          text: ({ description = "" }) => description,
          cell: ({ description = "" }) => description.length > 200 ? `${description.slice(0, 200)}…` : description,
        },
      ]}
    />
  );
}

export function Gaps(props: TabProps) {
  if (props.inventory.gaps.length === 0) {
    return <p class="empty">There are no gaps: nothing was skipped, unreadable or unresolved.</p>;
  }
  return (
    <Table<Gap>
      label="gaps"
      rows={props.inventory.gaps}
      query={props.place.query}
      opens={1}
      onOpen={(it) => openPart(props, { gaps: [it] })}
      columns={[
        { title: "Kind", text: ({ kind }) => kind },
        { title: "What is missing", text: costedMessage },
        { title: "Remedy", text: ({ remedy = "" }) => remedy },
        {
          title: "Place",
          text: ({ file = "", line }) => line ? `${file}:${line}` : file,
          code: true,
        },
      ]}
    />
  );
}
