import { withoutTrailingSlash } from "../../inventory/path_template.ts";
import type { Inventory } from "../../inventory/types.ts";

const isOfFirstRelease = ({ schemas, quick }: Inventory) => schemas === undefined && !quick;

/** An inventory of the first release has no cookie, and no path that ends in a slash. Beside one, these are no change. */
export function onCommonGround(before: Inventory, after: Inventory): [Inventory, Inventory] {
  if (isOfFirstRelease(before) === isOfFirstRelease(after)) return [before, after];
  return [withoutCookies(withoutSlashes(before)), withoutCookies(withoutSlashes(after))];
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
