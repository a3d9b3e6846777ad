// https://learn.microsoft.com/ef/core/modeling/relationships/conventions
import type { Declaration } from "../../../code/adapter/views.ts";
import {
  type End,
  isCollection,
  keysOf,
  lineageOf,
  type Mapping,
  type Mappings,
  navigationsOf,
  newMapping,
  type Relationship,
  simpleName,
  targetOf,
} from "./mapping.ts";

/** A relationship whose two entity types are known. */
type Resolved = Relationship & { own: Mapping; other: Mapping };

/** Gives each dependent type its foreign keys. The result is the join entities that have no class. */
export function connect(mappings: Mappings): { join: Mapping; owner: Mapping }[] {
  const configured = [...mappings.values()].flatMap((own) =>
    own.relationships.flatMap((relationship): Resolved | [] => {
      const field = own.type?.member(relationship.near.navigation ?? "");
      const other = mappings.get(relationship.target ?? (field && targetOf(field, own.type)) ?? "");
      // Where only a navigation is named, the rest is left to convention.
      return other && (relationship.far || !field) ? { ...relationship, own, other } : [];
    })
  );
  return [...withoutRepeats(configured), ...discovered(mappings, configured)].flatMap((relationship) => {
    const { own, other, near, far } = relationship;
    if (near.isMany && far?.isMany) {
      return relationship.join?.type ? [] : { join: joinOf(relationship, mappings), owner: own };
    }
    const isOwnDependent = near.isMany ? false : far?.isMany !== false || isDependent(relationship);
    const [dependent, principal, end] = isOwnDependent ? [own, other, near] : [other, own, far];
    const keys = relationship.foreignKey ?? markedKey(dependent, end?.navigation) ??
      markedKey(principal, (isOwnDependent ? far : near)?.navigation) ?? conventionalKey(dependent, principal, end);
    for (const key of keys) dependent.foreignKeys.set(key, simpleName(principal.name));
    return [];
  });
}

/** A relationship may be configured from both of its ends. The fuller statement counts. */
function withoutRepeats(all: Resolved[]): Resolved[] {
  const isFull = ({ foreignKey, join }: Resolved) => Boolean(foreignKey ?? join);
  const isSame = (a: Resolved, b: Resolved) =>
    (a.near.navigation && a.own === b.own && a.near.navigation === b.near.navigation) ||
    (a.near.navigation && a.own === b.other && a.near.navigation === b.far?.navigation);
  const kept = all.filter(isFull);
  for (const it of all) if (!isFull(it) && !kept.some((other) => isSame(it, other))) kept.push(it);
  return kept;
}

/** Pairs the navigations that nothing configures. */
function discovered(mappings: Mappings, configured: Resolved[]): Resolved[] {
  const open = new Map([...mappings.values()].map((it) => [it, new Map(navigationsOf(it).map((to) => [to.name, to]))]));
  for (const { own, other, near, far } of configured) {
    for (const it of lineageOf(own)) open.get(it)?.delete(near.navigation ?? "");
    for (const it of lineageOf(other)) open.get(it)?.delete(far?.navigation ?? "");
  }
  const endOf = (field: Declaration): End => ({ navigation: field.name, isMany: isCollection(field) });
  const found: Resolved[] = [];
  for (const [own, fields] of open) {
    for (const field of fields.values()) {
      fields.delete(field.name);
      const other = mappings.get(targetOf(field, own.type)!);
      if (!other) continue;
      const candidates = [...open.get(other)!.values()].filter((it) => targetOf(it, other.type) === own.type);
      const back = inverseOf(field, candidates);
      if (back) open.get(other)!.delete(back.name);
      found.push({ own, other, near: endOf(field), far: back && endOf(back) });
    }
  }
  return found;
}

function inverseOf(field: Declaration, candidates: Declaration[]): Declaration | undefined {
  const named = (it: Declaration) => it.annotation("InverseProperty")?.at(0).word;
  return candidates.find((it) => named(it) === field.name || named(field) === it.name) ??
    candidates.find((it) => !named(it) && !named(field));
}

/** Of two references to each other, whether the near one's type holds the key. */
function isDependent({ own, other, near, dependent }: Resolved): boolean {
  if (dependent) return dependent === (own.type ?? own.name);
  return Boolean(markedKey(own, near.navigation) ?? declaredKey(own, other, near));
}

/** `[ForeignKey]` stands on the navigation and names the key, or the other way round. */
function markedKey({ type }: Mapping, navigation: string | undefined): string[] | undefined {
  if (!navigation) return undefined;
  const named = (field: Declaration | undefined) => field?.annotation("ForeignKey")?.at(0).word;
  const key = named(type?.member(navigation)) ?? type?.fields.find((it) => named(it) === navigation)?.name;
  return key?.split(",").map((name) => name.trim());
}

function declaredKey(dependent: Mapping, principal: Mapping, end: End | undefined): string | undefined {
  const [key = "Id"] = keysOf(principal);
  const wanted = [end?.navigation, principal.name].flatMap((name) => name ? [keyName(name, key), `${name}Id`] : []);
  const names = [...dependent.type?.fields.map(({ name }) => name) ?? [], ...dependent.properties.keys()];
  return wanted.map((it) => names.find((name) => name.toLowerCase() === it.toLowerCase())).find(Boolean);
}

/** The declared property of a conventional name, or else a shadow property. */
function conventionalKey(dependent: Mapping, principal: Mapping, end: End | undefined): string[] {
  const keys = keysOf(principal);
  const start = end?.navigation ?? principal.name;
  if (keys.length > 1) return keys.map((key) => dependent.type?.member(key) ? key : keyName(start, key));
  return [declaredKey(dependent, principal, end) ?? keyName(start, keys[0] ?? "Id")];
}

/** `Blog` and `Id` give `BlogId`, and so do `Blog` and `BlogId`. */
export function keyName(start: string, key: string): string {
  return key.toLowerCase().startsWith(start.toLowerCase()) ? key : start + key;
}

/** Each side's key is named for the navigation that leads to it, unless it is configured. */
function joinOf({ own, other, near, far, join = newMapping() }: Resolved, mappings: Mappings): Mapping {
  const sides = [[own, far?.navigation], [other, near.navigation]] as const;
  const unused = [...join.relationships];
  for (const [side, navigation] of sides) {
    const index = unused.findIndex(({ target }) => mappings.get(target ?? "") === side);
    const given = index < 0 ? undefined : unused.splice(index, 1)[0]!.foreignKey;
    const keys = given ?? [(navigation ?? side.name) + (keysOf(side)[0] ?? "Id")];
    for (const key of keys) join.foreignKeys.set(key, side.name);
  }
  const name = join.name || [own.name, other.name].sort().join("");
  return { ...join, name, keys: join.keys ?? [...join.foreignKeys.keys()] };
}
