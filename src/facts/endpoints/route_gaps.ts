// What a scan could not tell of its routes: one gap for each cause in a file, with the number of routes that it costs.
import type { Hole } from "../../code/ir/text.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import { DOCUMENT_THEM, orAccept, sayPrefix, sayValue } from "../../inventory/remedies.ts";
import type { Evidence } from "../../inventory/types.ts";
import { type FlatRoute, knownEndOf } from "./flatten_routes.ts";

export function routeGaps(routes: FlatRoute[]): ScanGap[] {
  const causes = routes.flatMap((flat) => causesOf(flat).map((gap) => ({ gap, flat })));
  return [...groupBy(causes, ({ gap }) => `${gap.file} ${gap.line} ${gap.message}`).values()].map((same) => {
    const count = new Set(same.flatMap(({ flat }) =>
      flat.placed.route.verbs.map((verb) => `${verb} ${flat.path}`)
    )).size;
    return { ...same[0]!.gap, affects: ["endpoints"], count: Math.max(1, count) };
  });
}

function causesOf(flat: FlatRoute): ScanGap[] {
  const { doubts, missing, way: { top }, placed: { sites: [site] } } = flat;
  const routerSite = top.stamp.site.file === site.file ? top.stamp.site : { file: site.file };
  return [
    ...doubts.includes("partial") ? [unknownPiece(missing, site, knownEndOf(flat) !== undefined)] : [],
    ...doubts.includes("unmounted") ? [unattached(routerSite)] : [],
    ...doubts.includes("inferred") ? [inferred(site)] : [],
  ];
}

function unknownPiece({ variable, why }: Hole = {}, site: Evidence, isPrefix: boolean): ScanGap {
  const source = variable
    ? `: the setting ${variable} has no value in the scanned files`
    : why
    ? `: it is ${why.what}${why.at.file === site.file ? "" : ` (${why.at.file})`}`
    : "";
  const remedy = variable
    ? sayValue(variable)
    : isPrefix
    ? sayPrefix(site.file)
    : orAccept(`${DOCUMENT_THEM}, write the path as a constant`, "unresolved", site.file);
  return { kind: "unresolved", message: `A part of a route's path is not known${source}`, remedy, ...site };
}

function unattached(place: { file: string; line?: number }): ScanGap {
  return {
    kind: "unresolved",
    message: "Nothing was seen to attach these routes to an application, so a prefix may be missing",
    remedy: sayPrefix(place.file),
    ...place,
  };
}

function inferred(site: Evidence): ScanGap {
  return {
    kind: "unresolved",
    message: "No adapter claimed these routes, so they are inferred from their shape, and a prefix may be missing",
    remedy: sayPrefix(site.file),
    ...site,
  };
}
