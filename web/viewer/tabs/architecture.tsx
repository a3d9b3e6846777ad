/** @jsx h */
import { architectureGraph } from "../../../src/answers/architecture_graph.ts";
import type { Link } from "../../../src/inventory/types.ts";
import { Diagram } from "../diagram.tsx";
import { h, useMemo } from "../preact.ts";
import { Table } from "../table.tsx";
import { openPart, shortPlace, type TabProps } from "./tab.ts";

const LEGEND = [["calls", "calls"], ["event", "sends events to"], ["uses", "uses"], ["imports", "imports"]] as const;

/** The whole system. Choosing a project in it filters all the other tabs. */
export function Architecture(props: TabProps) {
  const { whole, inventory, place, go } = props;
  const { nodes, edges, omitted } = useMemo(() => architectureGraph(whole), [whole]);
  if (nodes.length === 0) return <p class="empty">No projects were found.</p>;
  const boxes = nodes.map((node) => {
    const isChosen = node.kind === "project" && node.project === place.project;
    return {
      ...node,
      isChosen,
      onChoose: node.kind === "project" ? () => go({ project: isChosen ? "" : node.project }) : undefined,
    };
  });
  return (
    <div>
      <Diagram label="Architecture diagram" boxes={boxes} arrows={edges} />
      <p class="legend">
        {LEGEND.filter(([kind]) => edges.some((it) => it.kind === kind)).map(([kind, text]) => (
          <span class={kind}>{text}</span>
        ))}
        Choose a project to filter the other tabs.
        {omitted.nodes + omitted.edges > 0 && ` ${omitted.nodes} boxes and ${omitted.edges} arrows did not fit.`}
      </p>
      <Table<Link>
        label="links"
        rows={inventory.links}
        query={place.query}
        opens={2}
        onOpen={(it) => openPart(props, { links: [it] })}
        columns={[
          { title: "From", text: ({ from }) => from === "." ? whole.name : from, code: true },
          { title: "Kind", text: ({ kind }) => kind },
          { title: "To", text: ({ to }) => to, code: true },
          { title: "Via", text: ({ via }) => via.join(", ") },
          { title: "Shown at", text: shortPlace, code: true },
        ]}
      />
    </div>
  );
}
