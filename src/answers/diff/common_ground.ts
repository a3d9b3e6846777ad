import { withoutTrailingSlash } from "../../inventory/path_template.ts";
import type { Inventory } from "../../inventory/types.ts";
import { lineKey } from "../line_keys.ts";
import { LINK } from "./rules.ts";

const isOfFirstRelease = ({ schemas, quick }: Inventory) => schemas === undefined && !quick;

/** Two inventories without what only one of them could hold. */
export function onCommonGround(older: Inventory, newer: Inventory): [Inventory, Inventory] {
  const [before, after] = [withComparableLinks(older, newer), withComparableLinks(newer, older)];
  if (isOfFirstRelease(before) === isOfFirstRelease(after)) return [before, after];
  // The first release has no cookie, and no path that ends in a slash.
  return [withoutCookies(withoutSlashes(before)), withoutCookies(withoutSlashes(after))];
}

/** Beside a scan without calls, a link that a call shows is as that scan has it, or absent. */
function withComparableLinks(inventory: Inventory, other: Inventory): Inventory {
  if (!inventory.calls || other.calls) return inventory;
  const ofCalls = new Set(inventory.calls.flatMap(({ evidence }) => evidence.map(lineKey)));
  const known = new Map(other.links.map((link) => [LINK.name(link), link]));
  const links = inventory.links.flatMap((link) =>
    link.evidence.some((at) => ofCalls.has(lineKey(at))) ? known.get(LINK.name(link)) ?? [] : link
  );
  return { ...inventory, links };
}

function withoutCookies(inventory: Inventory): Inventory {
  const endpoints = inventory.endpoints.map((endpoint) => (
    { ...endpoint, parameters: endpoint.parameters.filter((it) => it.in !== "cookie") }
  ));
  return { ...inventory, endpoints };
}

/** Two endpoints that only the slash tells apart become one. */
function withoutSlashes(inventory: Inventory): Inventory {
  const keyOf = (project: string, method: string, path: string) => [project, method, path].join("\0");
  const written = new Set(inventory.endpoints.map(({ project, method, path }) => keyOf(project, method, path)));
  const endpoints = inventory.endpoints.flatMap((it) => {
    const path = withoutTrailingSlash(it.path);
    return path !== it.path && written.has(keyOf(it.project, it.method, path)) ? [] : { ...it, path };
  });
  return { ...inventory, endpoints };
}
