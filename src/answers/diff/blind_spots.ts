// Whether a gap of one scan lies on the evidence of a fact that only the other scan has. In doubt, it does not.
import { foldersUpFrom } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { REDACTION } from "../../inventory/sanitize.ts";
import type { AffectedKind, Evidence, Fact, Gap } from "../../inventory/types.ts";
import type { PathMap } from "./relocate.ts";

/** One fact as the scan that saw it has it, and as the scan with the gaps has it. Either may lack it. */
export interface Sighting {
  kind: AffectedKind;
  seen?: Fact;
  blind?: Fact;
}

/** A line that both scans know, by its number in each. */
interface Landmark {
  file: string;
  seen: number;
  blind: number;
}

/** Whether a gap stands for a whole file or folder. One that is `unresolved` is about code that was read. */
export function leavesUnread({ kind, file, line, affects }: Gap): boolean {
  if (line !== undefined || affects?.length === 0) return false;
  return file === undefined ? kind === "limit" : kind !== "unresolved" && kind !== REDACTION;
}

const placeKey = (kind: AffectedKind, file: string, line: number) => `${kind}\0${file}\0${line}`;
/** A `mismatch` is between two sources that were both read, so it excuses no removal. */
const mayHide = ({ affects, kind: cause }: Gap, kind: AffectedKind) =>
  cause !== "mismatch" && (affects?.includes(kind) ?? true);

/** The places that one scan could not see and the other could. Paths are those of the scan with the gaps. */
export class BlindSpots {
  readonly #gaps: Map<string, Gap[]>;
  readonly #landmarks: Map<string, Landmark[]>;
  readonly #filesWithFacts = new Set<string>();
  /** Where the scan with the gaps has a fact declared. A gap there is about that fact. */
  readonly #declared = new Set<string>();
  /** The lines of the facts that only the other scan has. */
  readonly #missed = new Set<string>();

  constructor(gaps: Gap[], sightings: Sighting[], private readonly pathOf: PathMap) {
    this.#gaps = groupBy(gaps, ({ file }) => file ?? ".");
    this.#landmarks = groupBy(sightings.flatMap((it) => this.#landmarksOf(it)), ({ file }) => file);
    for (const { kind, seen, blind } of sightings) {
      for (const { file } of blind?.evidence ?? []) this.#filesWithFacts.add(file);
      if (blind) this.#declared.add(placeKey(kind, blind.evidence[0]!.file, blind.evidence[0]!.line));
      else for (const { file, line } of seen!.evidence) this.#missed.add(placeKey(kind, pathOf(file), line));
    }
  }

  /** A gap that left one of these places' files unread, or a folder above it. */
  overFiles(kind: AffectedKind, places: Evidence[]): Gap | undefined {
    const paths = places.flatMap(({ file }) => foldersUpFrom(this.pathOf(file)));
    const spoilsFile = (gap: Gap) => gap.kind === "syntax" && !this.#filesWithFacts.has(gap.file ?? ".");
    return paths.flatMap((path) => this.#gapsIn(path, kind)).find((gap) => leavesUnread(gap) || spoilsFile(gap));
  }

  /** A gap that stands in the stead of one of these lines. */
  inPlaceOf(kind: AffectedKind, places: Evidence[]): Gap | undefined {
    return places.flatMap(({ file, line }) =>
      this.#gapsIn(this.pathOf(file), kind).filter((gap) => this.#lineReplacedBy(gap, kind) === line)
    )[0];
  }

  /** The gap on a line of the scan with the gaps. */
  at(kind: AffectedKind, { file, line }: Evidence): Gap | undefined {
    return this.#gapsIn(file, kind).find((gap) => gap.line === line);
  }

  #gapsIn(path: string, kind: AffectedKind): Gap[] {
    return this.#gaps.get(path)?.filter((gap) => mayHide(gap, kind)) ?? [];
  }

  /**
   * Lines shift between versions, so a place is known by its distance from the nearest fact above or below it that both
   * scans have. One gap stands for one line.
   */
  #lineReplacedBy({ file, line }: Gap, kind: AffectedKind): number | undefined {
    if (file === undefined || line === undefined || this.#declared.has(placeKey(kind, file, line))) return undefined;
    let above: Landmark = { file, seen: 0, blind: 0 };
    let below: Landmark | undefined;
    for (const landmark of this.#landmarks.get(file) ?? []) {
      if (landmark.blind <= line && landmark.blind > above.blind) above = landmark;
      if (landmark.blind > line && landmark.blind < (below?.blind ?? Infinity)) below = landmark;
    }
    const isBetween = (seen: number) => seen >= above.seen && seen < (below?.seen ?? Infinity);
    return [above, ...below ? [below] : []]
      .map(({ seen, blind }) => seen + line - blind)
      .find((seen) => isBetween(seen) && this.#missed.has(placeKey(kind, file, seen)));
  }

  #landmarksOf({ seen, blind }: Sighting): Landmark[] {
    if (!seen || !blind) return [];
    const comparable = seen.evidence.length === blind.evidence.length ? seen.evidence : seen.evidence.slice(0, 1);
    return comparable.flatMap((place, index) => {
      const { file, line } = blind.evidence[index]!;
      return this.pathOf(place.file) === file ? [{ file, seen: place.line, blind: line }] : [];
    });
  }
}
