// Endpoints are paired, and break, in more ways than other facts: a scan may know only a part of a path.
import { baseName } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { pathShape } from "../../inventory/path_template.ts";
import type { Doubt, Endpoint, Fact } from "../../inventory/types.ts";
import type { Pair } from "./pairs.ts";

const HOLE = "{?}";

/** The doubts that say a client may not reach an endpoint under its path. */
export const DOUBTS_OF_REACH: Doubt[] = ["conditional", "partial", "unmounted"];

const has = ({ uncertain }: Fact, doubt: Doubt) => uncertain?.includes(doubt) ?? false;

/** Whether the new endpoint has a doubt that the old one had not. */
export function gained(doubt: Doubt, was: Fact, now: Fact): boolean {
  return has(now, doubt) && !has(was, doubt);
}

/** Also pairs an endpoint whose whole path is known with what is known of it in the other scan. */
export function withDoubtfulPairs(pairs: Pair<Endpoint>[]): Pair<Endpoint>[] {
  const keyOf = ({ project, method, evidence }: Endpoint) => [project, method, baseName(evidence[0]!.file)].join("\0");
  const added = groupBy(pairs.flatMap(([was, now]) => was ? [] : [now]), keyOf);
  const partners = new Set<Endpoint | undefined>();
  const joined = pairs.map((pair): Pair<Endpoint> => {
    const [was, now] = pair;
    if (!was || now) return pair;
    const [partner] = (added.get(keyOf(was)) ?? [])
      .filter((it) => !partners.has(it) && (isPartOf(it, was) || isPartOf(was, it)))
      .sort((a, b) => b.path.length - a.path.length);
    if (!partner) return pair;
    partners.add(partner);
    return [was, partner];
  });
  return joined.filter(([was, now]) => was || !partners.has(now));
}

function isPartOf(doubtful: Endpoint, whole: Endpoint): boolean {
  const [part, path] = [pathShape(doubtful.path), pathShape(whole.path)];
  if (gained("unmounted", whole, doubtful)) return path.replace(/\/$/, "").endsWith(part.replace(/\/$/, ""));
  return gained("partial", whole, doubtful) && fillsHoles(path, part);
}

/** Whether a path is the template with some text in each hole. */
function fillsHoles(path: string, template: string): boolean {
  const [first = "", ...pieces] = template.split(HOLE);
  const last = pieces.pop();
  if (last === undefined || !path.startsWith(first) || !path.endsWith(last)) return false;
  let end = first.length;
  for (const piece of pieces) {
    const start = path.indexOf(piece, end + 1);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return end < path.length - last.length;
}

/** Says whether a client of the old endpoint may fail, given all the pairs of a comparison. */
export function endpointBreaks(pairs: Pair<Endpoint>[]): (was?: Endpoint, now?: Endpoint) => boolean {
  const route = ({ project, path }: Endpoint) => `${project}\0${pathShape(path)}`;
  // An `ANY` that stood beside the verb before is a fallback, which often answers 405.
  const widened = new Set(pairs.flatMap(([was, now]) => {
    const isNewAny = !was && now.method === "ANY" && !has(now, "unmounted");
    return isNewAny ? [route(now)] : [];
  }));
  return (was, now) => {
    if (!was) return false;
    if (!now) return !(was.protocol === "http" && widened.has(route(was)));
    const prefixCameOrWent = (was.base === undefined) !== (now.base === undefined);
    return DOUBTS_OF_REACH.some((doubt) => gained(doubt, was, now)) || prefixCameOrWent;
  };
}
