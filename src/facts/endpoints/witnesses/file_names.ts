// A loader that walks a folder mostly serves each router under its file's path. Routers that could not share a prefix show one.
import { groupBy } from "../../../inventory/group_by.ts";
import type { FlatRoute } from "../flatten_routes.ts";

const LEAST_FILES = 4;
const IN_FOLDER_OF_ROUTES = /^(.{0,400}?\b(?:routes|routers|endpoints))\/(.{1,400})\.\w{1,8}$/;
const PARAMETER = /^(?:[#_$:]|\[(?:\.{3})?)(\w+)\]?$/;

/** Puts the paths of their files before unmounted routes. They stay unmounted, since the folder may have a prefix too. */
export function withPathsOfFiles(routes: FlatRoute[]): FlatRoute[] {
  const fileOf = ({ way: { top } }: FlatRoute) => top.stamp.site.file;
  const loose = routes.filter((it) => it.doubts.includes("unmounted") && IN_FOLDER_OF_ROUTES.test(fileOf(it)));
  const moved = new Map<FlatRoute, FlatRoute>();
  for (const inFolder of groupBy(loose, (it) => IN_FOLDER_OF_ROUTES.exec(fileOf(it))![1]!).values()) {
    const files = new Set(inFolder.map(fileOf));
    const withRoot = new Set(inFolder.filter(({ path }) => path === "/").map(fileOf));
    if (withRoot.size < LEAST_FILES || 2 * withRoot.size < files.size) continue;
    for (const flat of inFolder) {
      const path = (pathOf(fileOf(flat)) + flat.path).replace(/(?<=.)\/$/, "");
      moved.set(flat, { ...flat, path, doubts: [...flat.doubts, "assumed"] });
    }
  }
  return routes.map((flat) => moved.get(flat) ?? flat);
}

function pathOf(file: string): string {
  const names = IN_FOLDER_OF_ROUTES.exec(file)![2]!.replace(/[._](routes?|router)$|(^|\/)(index|__init__)$/, "");
  return names.split("/").filter(Boolean).map((name) => `/${name.replace(PARAMETER, "{$1}")}`).join("");
}
