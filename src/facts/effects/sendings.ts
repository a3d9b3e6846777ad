// An event or a request is the deed of each function that holds the line which names it.
import { groupBy } from "../../inventory/group_by.ts";
import type { Call, Evidence, Fact, MessageEvent } from "../../inventory/types.ts";
import type { Vertex } from "./graph.ts";
import type { Deed } from "./summaries.ts";

type Sending = Pick<Deed, "kind" | "target"> & Fact;

/** A line that tells a sending from all others, and the files of the classes whose objects send it there. */
interface Mark {
  sending: Sending;
  at: Evidence;
  classFiles?: string[];
}

const keyOf = ({ file, line }: Evidence) => `${line}:${file}`;

export function sendingsOf(vertices: Vertex[], events: MessageEvent[], calls: Call[]): Deed[] {
  const sendings: Sending[] = [
    ...events.filter(({ direction }) => direction === "emits")
      .map(({ name, evidence, uncertain }): Sending => ({ kind: "emits", target: name, evidence, uncertain })),
    ...calls.map(({ method, path, evidence, uncertain }): Sending => (
      { kind: "calls", target: `${method} ${path}`, evidence, uncertain }
    )),
  ];
  const marks = [...groupBy(withNamers(sendings), ({ evidence }) => keyOf(evidence[0]!)).values()].flatMap(marksOf);
  marks.push(...inheritedMarks(sendings));
  const byPlace = groupBy(marks, ({ at }) => keyOf(at));
  const files = new Set(marks.map(({ at }) => at.file));
  return vertices.filter(({ file }) => files.has(file)).flatMap((vertex) =>
    vertex.lines.flatMap((line) =>
      (byPlace.get(keyOf({ file: vertex.file, line })) ?? [])
        .filter(({ classFiles }) => !classFiles || classFiles.includes(vertex.classFile ?? ""))
        .map(({ sending: { kind, target, uncertain } }) => ({ vertex, line, kind, target, uncertain }))
    )
  );
}

/** A base class's line sends what each subclass names. Such a sending is also found at the subclass, with both lines. */
function withNamers(sendings: Sending[]): Sending[] {
  const namesakes = groupBy(sendings, ({ kind, target }) => `${kind} ${target}`);
  return sendings.map((sending) => {
    const [only, ...others] = sending.evidence;
    if (others.length > 0) return sending;
    const namers = namesakes.get(`${sending.kind} ${sending.target}`)!
      .filter(({ evidence }) => evidence.length === 2 && keyOf(evidence[1]!) === keyOf(only!));
    return { ...sending, evidence: [only!, ...namers.map(({ evidence }) => evidence[0]!)] };
  });
}

/** A subclass that names one event sends it wherever its objects reach the line of the base class. */
function inheritedMarks(sendings: Sending[]): Mark[] {
  const named = sendings.filter(({ kind, evidence }) =>
    kind === "emits" && evidence.length === 2 && evidence[0]!.file !== evidence[1]!.file
  );
  return [...groupBy(named, ({ evidence: [own, base] }) => `${own!.file}\0${keyOf(base!)}`).values()]
    .filter((same) => same.every(({ target }) => target === same[0]!.target))
    .map(([sending]) => ({ sending: sending!, at: sending!.evidence[1]!, classFiles: [sending!.evidence[0]!.file] }));
}

/** Where a wrapper's one line sends many things, each is told by its caller, or by the subclass that names it. */
function marksOf(sharing: Sending[]): Mark[] {
  const targetsAt = new Map<string, Set<string>>();
  for (const { target, evidence } of sharing) {
    for (const key of evidence.map(keyOf)) targetsAt.set(key, (targetsAt.get(key) ?? new Set()).add(target));
  }
  return sharing.flatMap((sending): Mark[] => {
    const first = sending.evidence[0]!;
    const own = sending.evidence.filter((it) => targetsAt.get(keyOf(it))!.size === 1);
    if (own.length === 0 || own[0] === first) return [{ sending, at: first }];
    return [{ sending, at: own[0]! }, { sending, at: first, classFiles: own.map(({ file }) => file) }];
  });
}
