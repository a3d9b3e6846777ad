// Finds what lies between repositories.
import { groupBy } from "../../inventory/group_by.ts";
import { repositoryOf } from "../../inventory/sections.ts";
import type { Link } from "../../inventory/types.ts";
import { Addresses, type Bridge, withOwnName } from "./addresses.ts";
import { type Answer, answerCalls } from "./calls.ts";
import { eventBridges } from "./events.ts";
import type { Member } from "./outline.ts";
import { packageBridges } from "./packages.ts";

/** What a merge adds to one repository. */
export interface Joint {
  name: string;
  /** Those that start in it. */
  bridges: Link[];
  /** Its links to the outside that a bridge stands for. */
  replaced: Pick<Link, "from" | "to">[];
  answers: Answer[];
  peers: string[];
  /** The merged name of each of its schemas that has a namesake, by its own. */
  schemaNames: Map<string, string>;
}

/** The joint of each member, in their order. */
export function joinMembers(given: Member[]): Joint[] {
  const members = given.map(withOwnName);
  const addresses = new Addresses(members);
  const addressed = members.flatMap((member) => addresses.bridgesOf(member));
  const linked = new Set(addressed.map(pairOf));
  const answers = answerCalls(members, addresses, (from, to) => linked.has(pairOf({ from, to })));
  const imports = packageBridges(members);
  // As in one tree, a library calls nothing by itself.
  const serving = new Set(members.flatMap(({ endpoints }) => endpoints.map(({ project }) => project)));
  const libraries = new Set(imports.map(({ to }) => to).filter((it) => !serving.has(it)));
  const called = [
    ...addressed,
    ...answers.flatMap(({ bridge }) => bridge && !libraries.has(bridge.from) ? bridge : []),
  ];
  const pairs = distinctPairs(called).map((pair) => pair.map((it) => addresses.memberAt(it)) as [Member, Member]);
  const bridges = [...called, ...eventBridges(members, pairs), ...imports];

  const answered = answers.map(({ call }) => ({ from: call.project, to: call.endpoint!.project }));
  const bothWays = distinctPairs([...bridges, ...answered]).flatMap((pair) => [pair, pair.toReversed()]);
  const peers = groupBy(bothWays, ([from]) => from!);
  const bridgesFrom = groupBy(bridges, ({ from }) => repositoryOf(from));
  const replaced = groupBy(called.flatMap(({ replaces }) => replaces ?? []), ({ from }) => repositoryOf(from));
  const answersTo = groupBy(answers, ({ call }) => repositoryOf(call.project));
  const schemaNames = distinctSchemaNames(members);
  return members.map(({ name }, index) => ({
    name,
    bridges: bridgesFrom.get(name)?.map(({ replaces: _, ...link }: Bridge) => link) ?? [],
    replaced: replaced.get(name) ?? [],
    answers: answersTo.get(name) ?? [],
    peers: [...new Set(peers.get(name)?.map(([, to]) => to!))].sort(),
    schemaNames: schemaNames[index]!,
  }));
}

function pairOf({ from, to }: Pick<Bridge, "from" | "to">): string {
  return `${repositoryOf(from)}/${repositoryOf(to)}`;
}

function distinctPairs(links: Pick<Bridge, "from" | "to">[]): string[][] {
  return [...new Set(links.map(pairOf))].map((pair) => pair.split("/")).filter(([from, to]) => from !== to);
}

/** A schema keeps its name unless another repository has it too. Then each has its repository's before it. */
function distinctSchemaNames(members: Member[]): Map<string, string>[] {
  const uses = new Map<string, number>();
  for (const { schemaNames } of members) for (const name of schemaNames) uses.set(name, (uses.get(name) ?? 0) + 1);
  return members.map((member) => {
    const shared = member.schemaNames.filter((name) => uses.get(name)! > 1).sort();
    return new Map(shared.map((name) => {
      const qualified = `${member.name.replace(/[^\w.-]+/g, "_")}.${name}`;
      let free = qualified;
      for (let number = 2; uses.has(free); number++) free = `${qualified}_${number}`;
      uses.set(free, 1);
      return [name, free];
    }));
  });
}
