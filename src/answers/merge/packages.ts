// The packages that one repository makes and another depends on. A registry may hold any name, so a namesake proves little.
import { groupBy } from "../../inventory/group_by.ts";
import { repositoryOf } from "../../inventory/sections.ts";
import type { Dependency, Link } from "../../inventory/types.ts";
import { looseKey, serviceKey } from "../../projects/containers/owners.ts";
import { packageKey } from "../../projects/local_imports.ts";
import { recognize } from "../../projects/technologies/table.ts";
import { isCommonName } from "./common_names.ts";
import { mayBeKin, type Member } from "./outline.ts";

interface Maker {
  member: Member;
  project: string;
  key: string;
}

/** A Go module of such a name is fetched from the repository that it spells. */
const AT_A_FORGE = /^(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)\/[^/]+\/[^/]+/;
/** A scope, a group or a vendor, which one owner has in a registry. */
const HAS_NAMESPACE = /[/:]/;
const FROM_NO_REGISTRY = /^(git|file|link|workspace|path|ssh)\b|^\.\.?\//;

export function packageBridges(members: Member[]): Link[] {
  const makers = groupBy(
    members.flatMap((member) =>
      member.projects.flatMap(({ path, packages }) =>
        packages.map((it) => ({ member, project: path, key: packageKey(it) }))
      )
    ),
    ({ key }) => key,
  );
  return members.flatMap((member) =>
    member.projects.flatMap(({ path: from, dependencies }) =>
      dependencies.flatMap((dependency): Link | [] => {
        const all = makers.get(packageKey(dependency)) ?? [];
        if (all.some((it) => it.member === member)) return [];
        const maker = onlyOne(all.filter((it) => isMaker(it, dependency, member)), dependency);
        const { name, evidence } = dependency;
        return maker ? { from, to: maker.project, kind: "imports", via: [name], evidence } : [];
      })
    )
  );
}

function isMaker({ member: maker, project }: Maker, dependency: Dependency, user: Member): boolean {
  const { name, ecosystem, constraint = "", group } = dependency;
  const remote = maker.remote?.toLowerCase();
  const spelt = ecosystem === "go" ? AT_A_FORGE.exec(name.toLowerCase())?.[0] : undefined;
  if (spelt && remote) return spelt === remote;
  if (remote && constraint.toLowerCase().replace(":", "/").includes(remote)) return true;
  if (!mayBeKin(user, maker) || recognize(ecosystem, name).length > 0) return false;
  if (group === "project" || FROM_NO_REGISTRY.test(constraint) || HAS_NAMESPACE.test(name)) return true;
  // A bare name is a repository's own where the repository is named so, or the name starts like it or its keeper.
  const owners = [maker.ownName, maker.keeper ?? ""].map(looseKey).filter((it) => it.length > 2);
  const isOwn = project === maker.name || owners.some((it) => serviceKey(name).startsWith(it));
  return isOwn && !isCommonName(name);
}

/** Of several repositories that make a package, the others may hold copies of the one that is named after it. */
function onlyOne(makers: Maker[], { name }: Dependency): Maker | undefined {
  const named = makers.filter(({ member }) => serviceKey(name).endsWith(serviceKey(member.ownName)));
  const [first, ...others] = named.length > 0 ? named : makers;
  return others.every(({ project }) => repositoryOf(project) === first!.member.name) ? first : undefined;
}
