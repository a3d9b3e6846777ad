// Who is reached under which name among many repositories, in each of which a name may mean something of its own.
import { isThisMachine } from "../../facts/links/address.ts";
import { AddressBook, matchCalls } from "../../facts/links/match_calls.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { repositoryOf } from "../../inventory/sections.ts";
import type { Address, EndAddress, Link, ProxyRoute, ReachedName } from "../../inventory/types.ts";
import { looseKey, serviceKey } from "../../projects/containers/owners.ts";
import { splitWords } from "../words.ts";
import { isCommonName } from "./common_names.ts";
import { mayBeKin, type Member } from "./outline.ts";

/** A link between repositories, and the link to the outside that it stands for. */
export interface Bridge extends Link {
  replaces?: Pick<Link, "from" | "to">;
}

export class Addresses {
  /** The names that hold for all repositories. */
  readonly names: ReachedName[];
  readonly #book: AddressBook;
  readonly #ownBooks: Map<Member, AddressBook>;
  readonly #members: Map<string, Member>;
  /** A host for each project that its own repository reaches, which no other can mean. */
  readonly #privateHosts = new Map<string, string>();

  constructor(members: Member[]) {
    this.#members = new Map(members.map((it) => [it.name, it]));
    this.#ownBooks = new Map(members.map((it) => [it, new AddressBook(it.names)]));
    this.names = sharedNames(members);
    this.#book = new AddressBook(this.names);
  }

  memberAt(path: string): Member {
    return this.#members.get(repositoryOf(path))!;
  }

  /** An address in a form that means to all what it means to a repository. Undefined for one of its stores. */
  forAll(address: Address, member: Member): Address | undefined {
    const { project, technology } = this.#ownBooks.get(member)!.ownerAt(address);
    if (!project) return technology ? undefined : address;
    if (!this.#privateHosts.has(project)) {
      const host = `${this.#privateHosts.size}.private.invalid`;
      this.#privateHosts.set(project, host);
      this.names.push({ kind: "host", name: host, owner: { project } });
    }
    return { host: this.#privateHosts.get(project)! };
  }

  /** The links that a repository's addresses, stubs and proxies give. */
  bridgesOf(member: Member): Bridge[] {
    const isOpen = ({ address, isEntrance, project }: ProxyRoute) =>
      this.forAll(address, member) === address && !(isEntrance && project === member.name);
    const routed = member.routes.filter(isOpen)
      .map(({ project, address, prefix, at }): EndAddress => ({ project, address, key: prefix, evidence: [at] }));
    return [...member.addresses, ...routed].flatMap((end) => {
      // Only an address with a port or a scheme is matched with a folder's name, and an end keeps no port.
      const address = end.address && { port: 0, ...end.address };
      const from = end.sender ? this.#book.ownerAt({ host: end.sender, port: 0 }).project : end.project;
      const links = from ? matchCalls([{ ...end, from, address, outsideName: undefined }], this.#book) : [];
      const targets = new Set(links.map(({ to }) => repositoryOf(to)));
      return links.filter(({ kind, to }) => kind === "calls" && targets.size === 1 && this.#isMeant(end, member, to))
        .map((link) => ({ ...link, replaces: { from: end.project, to: end.outsideName ?? "" } }));
    });
  }

  /** Any program may listen at a port of a developer's machine, so its setting or its route has to name the project. */
  #isMeant({ address, rpc, key = "" }: EndAddress, member: Member, project: string): boolean {
    const target = this.memberAt(project);
    if (target === member) return false;
    if (address && isThisMachine(address)) return mayBeKin(member, target) && namesProject(key, project, target);
    const asked = rpc ?? address!.host.split(".")[0]!;
    return mayBeKin(member, target) || serviceKey(asked) === serviceKey(target.ownName);
  }
}

function namesProject(key: string, project: string, { names }: Member): boolean {
  const singular = (name: string) => looseKey(name).replace(/s$/, "");
  const words = splitWords(key);
  const phrases = new Set(words.flatMap((word, index) => [word, word + (words[index + 1] ?? "")]).map(singular));
  return names.some(({ kind, name, owner }) =>
    kind !== "port" && owner.project === project && !isCommonName(name) && phrases.has(singular(name))
  );
}

/** A name counts for others where it is no common one and only one repository has it, or one has it as its own. */
function sharedNames(members: Member[]): ReachedName[] {
  const claims = members.flatMap((member) =>
    member.names.filter((reached) => isTelling(reached, member))
      .map((reached) => ({ member, reached }))
  );
  const isNamed = ({ kind }: ReachedName) => kind === "host" || kind === "folder";
  const rivals = groupBy(claims.filter(({ reached }) => isNamed(reached)), ({ reached }) => serviceKey(reached.name));
  const standing = [...rivals].flatMap(([key, same]) => {
    const own = same.filter(({ member }) => serviceKey(member.ownName) === key);
    const first = own.length > 0 ? own : same;
    return first.every(({ member }) => member === first[0]!.member) ? first : [];
  });
  return [...claims.filter(({ reached }) => !isNamed(reached)), ...standing].map(({ reached }) => reached);
}

/** The name of a folder within a repository counts only where something is served there. */
function isTelling({ kind, name, owner: { project } }: ReachedName, member: Member): boolean {
  if (!project) return kind === "namespace";
  if (kind === "port" || kind === "rpc" || name === member.ownName) return true;
  const isServed = () => project === member.name || member.endpoints.some((it) => it.project === project);
  return !isCommonName(name) && (kind === "host" || isServed());
}

/** A repository's own name stands for the only project of it that serves, or for its root where none does. */
export function withOwnName(member: Member): Member {
  const serving = [...new Set(member.endpoints.map(({ project }) => project))];
  const hasRoot = member.projects.some(({ path }) => path === member.name);
  const project = serving.length === 0 && hasRoot ? member.name : serving[0];
  if (!project || serving.length > 1) return member;
  const isOwnName = ({ kind, name }: ReachedName) =>
    kind === "folder" && serviceKey(name) === serviceKey(member.ownName);
  const own: ReachedName = { kind: "folder", name: member.ownName, owner: { project } };
  return { ...member, names: [own, ...member.names.filter((it) => !isOwnName(it))] };
}
