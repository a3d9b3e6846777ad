// A system that is too large to draw is folded into groups, and those into groups in turn.
import { groupBy } from "../../../src/inventory/group_by.ts";
import { compareText } from "../../../src/inventory/order.ts";
import { shortened } from "../parts/text.ts";
import type { Member } from "./system.ts";

/** More boxes than this cannot be taken in at once. */
export const MAX_BOXES = 32;
const MAX_GROUPS = 12;
/** This many members that fit no group are drawn beside the groups. */
const MAX_UNGROUPED = 8;

export interface Group {
  /** Unlike the id of any member. */
  id: string;
  label: string;
  members: Member[];
  /** Empty where the members are few enough to draw. */
  groups: Group[];
}

const repositoryOf = ({ id }: Member) => id.split("/")[0]!;

/** What members may have in common, the most telling first. */
const TRAITS: ((member: Member) => string | undefined)[] = [
  ({ owners }) => owners[0],
  ...[0, 1, 2, 3].map((depth) => ({ id }: Member) =>
    id.split("/").length > depth ? id.split("/", depth + 1).join("/") : undefined
  ),
  ...[/^[^-_.]+[-_.]/, /^([^-_.]+[-_.]){2}/].map((start) => (member: Member) =>
    start.exec(repositoryOf(member))?.[0].concat("*")
  ),
];

/** `counts` says which members take room on the map. The others follow those that they are like. */
export function groupOf(members: Member[], counts: (member: Member) => boolean, label = "", id = "/"): Group {
  const isLarge = members.filter(counts).length > MAX_BOXES;
  const parts = isLarge ? byTrait(members) ?? byAlphabet(members) : [];
  const groups = parts.map(([name, part], index) => {
    const isTaken = parts.findIndex(([other]) => other === name) < index;
    return groupOf(part, counts, name, `${id}/${name}${isTaken ? `~${index}` : ""}`);
  });
  return { id, label, members, groups };
}

/** The split by the first trait that puts most members into a few groups of some size. */
function byTrait(members: Member[]): [string, Member[]][] | undefined {
  for (const trait of TRAITS) {
    const shared = [...groupBy(members, (member) => trait(member) ?? "")].filter(([name, { length }]) =>
      name && length > 1
    );
    const largest = shared.sort(([, a], [, b]) => b.length - a.length).slice(0, MAX_GROUPS);
    const placed = new Set(largest.flatMap(([, part]) => part));
    if (largest.length < 2 || placed.size < members.length / 3) continue;
    const rest = members.filter((member) => !placed.has(member));
    return rest.length > MAX_UNGROUPED ? [...largest, ["Others", rest]] : largest;
  }
}

function byAlphabet(members: Member[]): [string, Member[]][] {
  const sorted = members.toSorted((a, b) => compareText(a.id, b.id));
  const repositories = [...groupBy(sorted, repositoryOf).values()];
  const isOne = repositories.length === 1;
  const units = isOne ? sorted.map((member) => [member]) : repositories;
  const nameOf = (member: Member) => shortened(isOne ? member.label : repositoryOf(member), 16);
  const size = Math.ceil(units.length / Math.min(MAX_GROUPS, Math.ceil(members.length / (MAX_BOXES / 2))));
  return Array.from({ length: Math.ceil(units.length / size) }, (_, index) => {
    const part = units.slice(index * size, (index + 1) * size).flat();
    return [[...new Set([nameOf(part[0]!), nameOf(part.at(-1)!)])].join(" to "), part];
  });
}

/** The groups from the outermost down to one; just the outermost for an id that none has. */
export function trailTo(root: Group, id: string): Group[] {
  const deeper = root.groups.map((group) => trailTo(group, id)).find((trail) => trail.at(-1)!.id === id);
  return [root, ...deeper ?? []];
}
