/** @jsx h */
/** @jsxFrag Fragment */
import { LINK_VERBS } from "../../../src/answers/facts.ts";
import type { Link } from "../../../src/inventory/types.ts";
import { firstFew } from "../../../src/output/formats/terminal_text.ts";
import { Diagram } from "../diagram/diagram.tsx";
import type { Box } from "../diagram/drawing.ts";
import { MapControls } from "../map/controls.tsx";
import { drawMap } from "../map/draw_map.ts";
import { Profile } from "../map/profile.tsx";
import { type Scene, sceneOf } from "../map/scene.ts";
import { PLACE_COLUMN } from "../parts/columns.ts";
import { FactLink } from "../parts/links.tsx";
import { Table } from "../parts/table.tsx";
import { counted } from "../parts/text.ts";
import { Fragment, h, useMemo } from "../preact.ts";
import { useView } from "../view.ts";

/** The map, then what is known of the chosen box, or else the links. */
export function Architecture() {
  const { catalog, place } = useView();
  const { project, group, show, hide } = place;
  const scene = useMemo(() => sceneOf(catalog.system, place), [catalog, project, group, show, hide]);
  if (catalog.system.members.size === 0) return <p class="empty">No projects were found.</p>;
  if (place.query) return <Links links={scene.allLinks} />;
  return (
    <>
      <SystemMap scene={scene} />
      {scene.chosen
        ? <Profile key={scene.chosen.id} member={scene.chosen} links={scene.allLinks} />
        : scene.allLinks.length > 0 && <Links links={scene.allLinks} />}
    </>
  );
}

function SystemMap({ scene }: { scene: Scene }) {
  const { catalog, go } = useView();
  const drawing = useMemo(() => drawMap(scene, catalog), [scene]);
  const controls = useMemo(() => <MapControls scene={scene} />, [scene]);
  function choose({ id, kind, isChosen }: Box) {
    if (kind === "group") go({ group: id, project: "" });
    else if (kind === "endpoints") go({ fact: id });
    else if (kind === "client") go({ tab: "endpoints" });
    else go({ project: isChosen ? "" : id, model: "" });
  }
  const note = drawing.omitted > 0
    ? `The thinnest arrows are left out: ${counted(drawing.omitted, "link")}, which the list below has.`
    : "Choose a box to look closer, or an arrow to see its lines.";
  return <Diagram label="Architecture diagram" fileName="map" {...{ drawing, controls, note }} onChoose={choose} />;
}

function Links({ links }: { links: Link[] }) {
  const { catalog } = useView();
  return (
    <Table<Link>
      label="links"
      rows={links}
      columns={[
        { title: "From", text: ({ from }) => catalog.nameOf(from), look: "main" },
        { title: "Kind", text: ({ kind }) => LINK_VERBS[kind], look: "main quiet" },
        {
          title: "To",
          text: ({ to }) => catalog.nameOf(to),
          cell: (it) => <FactLink fact={it}>{catalog.nameOf(it.to)}</FactLink>,
          look: "main",
        },
        { title: "Via", text: ({ via }) => via.join(", "), cell: ({ via }) => firstFew(via, 2) || undefined },
        { ...PLACE_COLUMN, title: "Shown at" },
      ]}
    />
  );
}
