// Which project of a new inventory is an old one in another folder. Names often come from folders, so facts decide.
import { groupBy } from "../../inventory/group_by.ts";
import { pathShape } from "../../inventory/path_template.ts";
import type { Inventory } from "../../inventory/types.ts";
import { nearestProject } from "../project_reach.ts";

/** The new path of each project that moved, by its old path. */
export type Moves = ReadonlyMap<string, string>;

/** What a project is known by, wherever it stands. */
interface Profile {
  path: string;
  name: string;
  /** The names that its manifests declare. */
  packages: Set<string>;
  /** Its endpoints and events. */
  facts: Set<string>;
  /** Its models, dependencies, variables and files. */
  makeup: Set<string>;
  /** The files behind its endpoints and events. A project that has some is a service. */
  servingFiles: string[];
}

interface Move {
  from: Profile;
  to: Profile;
  likeness: number;
}

/** The share of their makeup at which two projects with no fact or name in common may be the same. */
const LEAST_SHARED_MAKEUP = 0.5;

/** The projects that moved or were renamed. Facts that went to a service beside their own are no move. */
export function movedProjects(before: Inventory, after: Inventory): Moves {
  const [old, current] = [profilesOf(before), profilesOf(after)];
  const files = new Set(after.files.map(({ path }) => path));
  const hasLeft = (move: Move, moves: Move[]) => {
    const successor = current.get(move.from.path);
    const isReplaced = moves.some(({ to }) => to === successor);
    return !successor || leftFolderTo(successor, move, isReplaced, files);
  };
  const hasRoom = ({ from, to }: Move, moves: Move[]) => {
    const occupant = old.get(to.path);
    return !occupant || moves.some((it) => it.from === occupant) || isShellAround(occupant, from);
  };
  // A move that is ruled out can rule out the one that counted on its folder.
  for (let moves = likeliestMoves(old, current);;) {
    const possible = moves.filter((move) => hasLeft(move, moves) && hasRoom(move, moves));
    if (possible.length === moves.length) return new Map(moves.map(({ from, to }) => [from.path, to.path]));
    moves = possible;
  }
}

/** For each project that is more like another than like the one in its folder, that other. Each is used once. */
function likeliestMoves(old: Map<string, Profile>, current: Map<string, Profile>): Move[] {
  const changed = [...current.values()].filter((to) => !old.has(to.path) || !isUnchanged(old.get(to.path)!, to));
  const candidates = [...old.values()].flatMap((from) => {
    const successor = current.get(from.path);
    if (successor && isUnchanged(from, successor)) return [];
    const toBeat = successor ? likeness(from, successor) : 0;
    return changed
      .map((to): Move => ({ from, to, likeness: likeness(from, to) }))
      .filter((move) => move.likeness > toBeat);
  });
  const taken = new Set<Profile>();
  return candidates.sort((a, b) => b.likeness - a.likeness).filter(({ from, to }) => {
    if (taken.has(from) || taken.has(to)) return false;
    taken.add(from).add(to);
    return true;
  });
}

/** Whether the project that is in the old folder is another than the one that seems to have moved. */
function leftFolderTo(successor: Profile, { from, to }: Move, isReplaced: boolean, files: Set<string>): boolean {
  const keptName = overlap(from.packages, successor.packages) > 0;
  if (!keptName && overlap(from.packages, to.packages) > 0) return true;
  if (!isReplaced) return successor.servingFiles.length === 0 && !from.servingFiles.some((file) => files.has(file));
  // Two services of which one handed a route to the other can look as if they had swapped folders.
  const onlyLostFacts = successor.facts.size > 0 && [...successor.facts].every((fact) => from.facts.has(fact));
  const tookItsMakeup = overlap(from.makeup, to.makeup) > overlap(from.makeup, successor.makeup);
  return !keptName && (!onlyLostFacts || tookItsMakeup);
}

/** The root of a workspace, into which its member can move. */
function isShellAround({ path, servingFiles }: Profile, member: Profile): boolean {
  return servingFiles.length === 0 && (path === "." || member.path.startsWith(`${path}/`));
}

function isUnchanged(one: Profile, other: Profile): boolean {
  const areEqual = (a: Set<string>, b: Set<string>) => a.size === b.size && [...a].every((item) => b.has(item));
  return one.name === other.name && areEqual(one.facts, other.facts) && areEqual(one.makeup, other.makeup);
}

/** 0 for projects that are unrelated. Facts weigh most, and a name that may be a folder's only breaks ties. */
function likeness(one: Profile, other: Profile): number {
  const facts = overlap(one.facts, other.facts);
  const makeup = overlap(one.makeup, other.makeup);
  const sameName = one.name === other.name;
  if (facts === 0 && makeup < LEAST_SHARED_MAKEUP && !sameName) return 0;
  return 4 * facts + makeup + overlap(one.packages, other.packages) + (sameName ? 0.01 : 0);
}

/** The share of all their items that two sets have in common. */
function overlap(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const item of one) if (other.has(item)) shared++;
  return shared && shared / (one.size + other.size - shared);
}

function profilesOf(inventory: Inventory): Map<string, Profile> {
  const byProject = <T extends { project: string }>(facts: T[]) => {
    const groups = groupBy(facts, ({ project }) => project);
    return (path: string) => groups.get(path) ?? [];
  };
  const paths = new Set(inventory.projects.map(({ path }) => path));
  const filesOf = byProject(inventory.files.map(({ path }) => ({ path, project: nearestProject(path, paths) })));
  const endpointsOf = byProject(inventory.endpoints);
  const eventsOf = byProject(inventory.events);
  const modelsOf = byProject(inventory.models);
  const variablesOf = byProject(inventory.envVars);
  return new Map(inventory.projects.map(({ path, name, packages, dependencies }) => [path, {
    path,
    name,
    packages: new Set(packages.map((it) => it.name)),
    facts: new Set([
      ...endpointsOf(path).map((it) => `${it.method} ${pathShape(it.path)}`),
      ...eventsOf(path).map((it) => `${it.direction} ${it.name}`),
    ]),
    makeup: new Set([
      ...modelsOf(path).map((it) => `model ${it.name}`),
      ...dependencies.map((it) => `dependency ${it.name}`),
      ...variablesOf(path).map((it) => `variable ${it.name}`),
      ...filesOf(path).map((it) => `file ${path === "." ? it.path : it.path.slice(path.length + 1)}`),
    ]),
    servingFiles: [...endpointsOf(path), ...eventsOf(path)].flatMap((it) => it.evidence.map(({ file }) => file)),
  }]));
}
