import { endpointGroups } from "../../../src/answers/architecture_graph.ts";
import { LINK_VERBS } from "../../../src/answers/facts.ts";
import { isHealthCheck } from "../../../src/answers/resources.ts";
import { groupBy } from "../../../src/inventory/group_by.ts";
import type { Link } from "../../../src/inventory/types.ts";
import { firstFew } from "../../../src/output/formats/terminal_text.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Arrow, Box, Drawing } from "../diagram/drawing.ts";
import { counted, numberText } from "../parts/text.ts";
import { bundleId, entranceId } from "./bundles.ts";
import type { Group } from "./groups.ts";
import type { Scene } from "./scene.ts";

/** Past these, a diagram is a tangle. Groups are tied more densely than services, and so reach that point sooner. */
const MAX_ARROWS = 160;
const MAX_GROUP_ARROWS = 24;
const CLIENTS = "/clients";

/** The map of a scene, and how many links it leaves out. */
export function drawMap(scene: Scene, catalog: Catalog): Drawing & { omitted: number } {
  const boxIdOf = (id: string) => scene.foldedInto.get(id)?.id ?? id;
  const between = scene.links.filter(({ from, to }) =>
    from === to ? !scene.foldedInto.has(from) : boxIdOf(from) !== boxIdOf(to)
  );
  const bundles = [...groupBy(between, ({ from, to, kind }) => [boxIdOf(from), boxIdOf(to), kind].join("\0")).values()]
    .sort((a, b) => b.length - a.length);
  const isFolded = ([link]: Link[]) => scene.foldedInto.has(link!.from) || scene.foldedInto.has(link!.to);
  const drawn = [
    ...bundles.filter((it) => !isFolded(it)).slice(0, MAX_ARROWS),
    ...bundles.filter(isFolded).slice(0, scene.chosen ? MAX_ARROWS : MAX_GROUP_ARROWS),
  ];
  const ids = [...scene.inside.map(({ id }) => id), ...drawn.flatMap(([link]) => [link!.from, link!.to])];
  const boxes = new Map(
    [...new Map(ids.map((id) => [boxIdOf(id), id]))].map(([boxId, id]) => [boxId, boxOf(id, scene, catalog)]),
  );
  const arrows = drawn.map((links): Arrow => {
    const { kind, via } = links[0]!;
    const [from, to] = [boxes.get(boxIdOf(links[0]!.from))!, boxes.get(boxIdOf(links[0]!.to))!];
    const ends = { from: from.id, to: to.id, kind, head: "arrow" as const };
    const sentence = `${from.label} ${LINK_VERBS[kind]} ${to.label}`;
    if (isFolded(links)) {
      const name = `${sentence}: ${counted(links.length, "link")}`;
      return {
        ...ends,
        name,
        label: links.length > 1 ? numberText(links.length) : undefined,
        fact: bundleId(kind, from.id, to.id),
      };
    }
    const name = via.length > 0 ? `${sentence}: ${firstFew(via, 3)}` : sentence;
    return { ...ends, name, label: scene.chosen && labelOf(links[0]!), fact: catalog.entryOf(links[0]!).id };
  });
  const clients = drawClients(scene, catalog);
  return {
    boxes: [...clients.boxes, ...boxes.values()],
    arrows: [...clients.arrows, ...arrows],
    omitted: between.length - drawn.flat().length,
  };
}

/** What passes along a link, in a few words. */
export function labelOf({ kind, via }: Link): string | undefined {
  if (kind === "event") return counted(via.length, "event");
  return kind === "calls" ? firstFew(via, 2) : undefined;
}

function detailOf({ members }: Group): string {
  const projects = counted(members.filter(({ kind }) => kind !== "folder").length, "project");
  const endpoints = members.reduce((sum, member) => sum + member.endpoints.length, 0);
  return endpoints > 0 ? `${projects}, ${counted(endpoints, "endpoint")}` : projects;
}

function boxOf(id: string, { foldedInto, chosen }: Scene, { system }: Catalog): Box {
  const group = foldedInto.get(id);
  if (group) {
    return { id: group.id, kind: "group", label: group.label, detail: detailOf(group) };
  }
  const member = system.members.get(id)!;
  return { id, kind: member.kind, label: member.label, detail: member.detail, isChosen: member === chosen };
}

/** Clients reach a lone server through its groups of endpoints, and of a few servers those that no project calls. */
function drawClients({ inside, trail, hidden, allLinks }: Scene, { system }: Catalog): Drawing {
  const called = new Set(allLinks.filter(({ kind }) => kind === "calls").map(({ to }) => to));
  const servers = inside.filter(({ id, endpoints }) =>
    !called.has(id) && endpoints.some(({ path }) => !isHealthCheck(path))
  );
  if (servers.length === 0 || hidden.has("calls") || trail[0]!.groups.length > 0) return { boxes: [], arrows: [] };
  const clients = { id: CLIENTS, kind: "client", label: "Clients" };
  const arrow = (from: string, to: string, name: string, fact: string): Arrow => ({
    from,
    to,
    name,
    fact,
    kind: "serves",
    head: "arrow",
  });
  const isLone = [...system.members.values()].filter(({ endpoints }) => endpoints.length > 0).length === 1;
  if (!isLone) {
    return {
      boxes: [clients],
      arrows: servers.map(({ id, label }) => arrow(CLIENTS, id, `Clients call ${label}`, entranceId(id))),
    };
  }
  const server = servers[0]!;
  const groups = endpointGroups(server.endpoints).map(([label, { length }]): Box => (
    { id: entranceId(server.id, label), kind: "endpoints", label, detail: counted(length, "endpoint") }
  ));
  const arrows = groups.flatMap(({ id, label }) => [
    arrow(CLIENTS, id, `Clients call ${label}`, id),
    arrow(id, server.id, `${label} is served by ${server.label}`, id),
  ]);
  return { boxes: [clients, ...groups], arrows };
}
