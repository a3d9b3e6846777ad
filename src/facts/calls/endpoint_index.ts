// Finds the endpoints whose paths end like a call's. It is a tree of segments, from the last to the first.
import type { Call } from "../../inventory/types.ts";
import { isGenericSegment, isParameter, segmentsOf, UNKNOWN, wordsOf } from "./paths.ts";

/** What a call is matched with. */
export type Served = NonNullable<Call["endpoint"]>;

/** An endpoint that fits a path. */
export interface Fit {
  endpoint: Served;
  /** The segments that the endpoint has before those of the path. */
  missing: string[];
  /** For each segment of the path: 2 where both are of one kind, 1 where a parameter takes a literal. */
  closeness: string;
}

interface Entry {
  endpoint: Served;
  segments: string[];
}

interface Branch {
  below: Map<string, Branch>;
  /** All endpoints that end so, by project. */
  entries: Map<string, Entry[]>;
}

const ANY_SEGMENT = "{}";
const VERSIONS = ["v1", "v2", "v3"];
export const TAKES_REST = /^\{(\*.*|(full_?|file_?|sub_?)?path|wildcard|rest|splat|slug|catch_?all|\.\.\..*)\}$/;
/** Where so many projects serve a path, only a name can tell which is meant. */
const MAX_PROJECTS = 16;
const MAX_BRANCHES = 64;

const newBranch = (): Branch => ({ below: new Map(), entries: new Map() });

export class EndpointIndex {
  readonly #root = newBranch();

  constructor(endpoints: Served[]) {
    for (const { project, method, path } of endpoints) {
      const entry = { endpoint: { project, method, path }, segments: keysOf(method, path) };
      let branch = this.#root;
      if (entry.segments.length === 0) add(branch, entry);
      for (const segment of entry.segments.toReversed()) {
        const key = isParameter(segment) ? ANY_SEGMENT : segment;
        branch = branch.below.get(key) ?? branch.below.set(key, newBranch()).get(key)!;
        add(branch, entry);
      }
    }
  }

  /** Those of some projects; without any, those of all, unless they are too many. */
  fits(method: string, path: string, projects?: string[]): Fit[] {
    const segments = keysOf(method, path);
    if (segments.includes(UNKNOWN)) return [];
    const whole = this.#ending(method, segments, projects);
    if (whole.some(({ missing }) => missing.every(isGenericSegment))) return whole;
    // A last parameter may take all the rest.
    for (let length = segments.length - 1; length > 1; length--) {
      const start = segments.slice(0, length - 1);
      const fits = this.#ending(method, [...start, ANY_SEGMENT], projects)
        .filter(({ endpoint }) =>
          TAKES_REST.test(segmentsOf(endpoint.path).at(-1)!) && !endpoint.path.endsWith("{slug}")
        );
      if (fits.length > 0) return [...whole, ...fits];
    }
    return whole;
  }

  #ending(method: string, segments: string[], projects?: string[]): Fit[] {
    let branches = [this.#root];
    for (const segment of segments.toReversed()) {
      const keys = [
        ANY_SEGMENT,
        ...!isParameter(segment)
          ? new Set([segment, withoutFormat(segment)])
          : /^v\{|version/.test(segment)
          ? VERSIONS
          : [],
      ];
      branches = branches.flatMap(({ below }) => keys.flatMap((key) => below.get(key) ?? [])).slice(0, MAX_BRANCHES);
    }
    return branches.flatMap(({ entries }) =>
      projects
        ? projects.flatMap((it) => entries.get(it) ?? [])
        : entries.size > MAX_PROJECTS
        ? []
        : [...entries.values()].flat()
    )
      .flatMap((entry) => answers(entry.endpoint.method, method) ? fitOf(entry, segments) ?? [] : []);
  }
}

function add({ entries }: Branch, entry: Entry): void {
  const { project } = entry.endpoint;
  if (!entries.get(project)?.push(entry)) entries.set(project, [entry]);
}

export function isHttp(method: string): boolean {
  return !/^(RPC|QUERY|MUTATION|SUBSCRIPTION)$/.test(method);
}

function keysOf(method: string, path: string): string[] {
  return isHttp(method) ? segmentsOf(path) : [`${method} ${path}`];
}

/** Rails and others take the format from the path's end. */
function withoutFormat(segment: string): string {
  return segment.replace(/\.json$/, "");
}

function answers(served: string, sent: string): boolean {
  if (served === sent || !isHttp(sent)) return served === sent;
  return served === "ANY" || sent === "ANY" || (served === "GET" && (sent === "WS" || sent === "HEAD"));
}

/** A path fits only where the endpoint has one of its words, or it has none. */
function fitOf({ endpoint, segments }: Entry, sent: string[]): Fit | undefined {
  const start = segments.length - sent.length;
  const marks = sent.map((segment, index) => markOf(segments[start + index]!, segment));
  const words = wordsOf(sent);
  const sharesWord = words.length === 0 ||
    words.some((it) => segments.includes(it) || segments.includes(withoutFormat(it)));
  // A word that starts a path names a resource, and is no value of a parameter, if the start of the path is open.
  const startsInParameter = start > 0 && marks[0] === 1;
  if (marks.includes(0) || !sharesWord || startsInParameter) return undefined;
  return { endpoint, missing: segments.slice(0, start), closeness: marks.join("") };
}

function markOf(served: string, sent: string): 0 | 1 | 2 {
  if (!isParameter(served)) return isParameter(sent) ? 1 : 2;
  const [before, after] = [served.slice(0, served.indexOf("{")), served.slice(served.lastIndexOf("}") + 1)];
  if (sent.startsWith(before) && sent.endsWith(after)) {
    return isParameter(sent) && (before || after || /^\{[^{}]*\}(\.json)?$/.test(sent)) ? 2 : 1;
  }
  return /^\{[^{}]*\}$/.test(sent) ? 1 : 0;
}
