// Which boxes the map shows, and which box stands for each member of the system.
import type { Link } from "../../../src/inventory/types.ts";
import type { Place } from "../place.ts";
import { type Group, MAX_BOXES, trailTo } from "./groups.ts";
import { hiddenLayers } from "./layers.ts";
import { isOutside, type Member, type System } from "./system.ts";

export interface Scene {
  /** The groups from the outermost to the open one. */
  trail: Group[];
  chosen?: Member;
  hidden: Set<string>;
  /** The members that are looked at. Others are drawn only where a link reaches them. */
  inside: Member[];
  /** The links of those, whether switched on or not. */
  allLinks: Link[];
  links: Link[];
  /** The group that is drawn in a member's place, by the member's id. */
  foldedInto: Map<string, Group>;
}

export function sceneOf(system: System, place: Pick<Place, "project" | "group" | "show" | "hide">): Scene {
  const chosen = system.members.get(place.project);
  const trail = trailTo(system.root, place.group);
  const open = trail.at(-1)!;
  const hidden = hiddenLayers(place, !chosen && system.root.groups.length > 0);
  const isShown = (member: Member) => member === chosen || !hidden.has(member.kind);
  const ids = new Set((chosen ? [chosen] : open.members).map(({ id }) => id));
  const allLinks = system.links.filter(({ from, to }) => ids.has(from) || ids.has(to));
  const links = allLinks.filter(({ from, to, kind }) =>
    !hidden.has(kind) && isShown(system.members.get(from)!) && isShown(system.members.get(to)!)
  );
  const neighbours = new Set(links.flatMap(({ from, to }) => [from, to]).filter((id) => !ids.has(id)));
  const foldsNeighbours = !chosen ||
    [...neighbours].filter((id) => !isOutside(system.members.get(id)!)).length > MAX_BOXES;
  const foldedInto = new Map<string, Group>();
  const folded = trail.flatMap(({ groups }) => groups).filter((group) => foldsNeighbours && !trail.includes(group));
  for (const group of folded) for (const { id } of group.members) if (id !== chosen?.id) foldedInto.set(id, group);
  return {
    trail,
    chosen,
    hidden,
    inside: chosen ? [chosen] : open.members.filter(isShown),
    allLinks,
    links,
    foldedInto,
  };
}
