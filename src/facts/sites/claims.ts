import type { Route } from "../../code/adapter/facts.ts";
import { wordOf } from "../../code/ir/text.ts";
import { isWrittenPath } from "../../code/sites/calls.ts";
import type { Site } from "../../code/sites/site.ts";
import { pathShape } from "../../inventory/path_template.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { FlatRoute } from "../endpoints/flatten_routes.ts";
import type { Stamp } from "../endpoints/route_tree.ts";
import { looksLike } from "./outcome.ts";

type Subject = ReturnType<typeof looksLike> | "handler";

/** The places that led to a fact which still stands. */
export class Claims {
  readonly #lines = new Set<string>();
  readonly #files = new Set<string>();
  readonly #routes: FlatRoute["placed"][] = [];
  readonly #addresses = new Set<string>();
  readonly #dismissals = new Map<string, string>();

  add(subject: Subject, places: Evidence[]): void {
    for (const { file, line } of places) {
      this.#lines.add(`${subject} ${line} ${file}`);
      this.#files.add(`${subject} ${file}`);
    }
  }

  addStamp(subject: Subject, stamp: Stamp): void {
    if (stamp.isLive()) this.add(subject, [stamp.site, ...stamp.callers()]);
  }

  addRoute({ placed, way, path }: FlatRoute): void {
    const { route, sites, stamp } = placed;
    const handler = typeof route.handler === "object" ? [route.handler.site] : [];
    this.add("endpoint", [...sites, ...stamp.callers()]);
    this.add("handler", handler);
    // A call may group or mount where its name says that it routes, and the other way round.
    for (const mount of way.mounts) this.addStamp("mount", mount.stamp);
    this.#routes.push(placed);
    for (const verb of route.verbs) this.#addresses.add(`${verb} ${pathShape(path)}`);
  }

  /** Notes that an adapter has read a place, and knows why it gives no fact. */
  dismiss({ file, line }: Evidence, reason: string): void {
    this.#dismissals.set(`${line} ${file}`, reason);
  }

  dismissalOf(site: Site): string | undefined {
    return linesOf(site).map((line) => this.#dismissals.get(`${line} ${site.at.file}`)).find(Boolean);
  }

  has(site: Site): boolean {
    const subject = looksLike(site);
    const subjects = subject === "endpoint" || subject === "mount" ? ["endpoint", "mount"] : [subject];
    const isClaimed = (line: number) => subjects.some((it) => this.#lines.has(`${it} ${line} ${site.at.file}`));
    return linesOf(site).some(isClaimed) ||
      (site.form === "route annotation" && this.hasLine("handler", { file: site.at.file, line: site.subject.line }));
  }

  hasLine(subject: Subject, { file, line }: Evidence): boolean {
    return this.#lines.has(`${subject} ${line} ${file}`);
  }

  /** Whether an endpoint has a route's verb, and its path as a whole. */
  hasAddressOf({ verbs, paths }: Route): boolean {
    const shapes = paths.map((text) => pathShape(wordOf(text) ?? ""));
    return verbs.some((verb) => shapes.some((shape) => this.#addresses.has(`${verb} ${shape}`)));
  }

  hasFile(subject: Subject, file: string): boolean {
    return this.#files.has(`${subject} ${file}`);
  }

  /** The routes whose path is not written where they are declared, as when a loop takes it from a table. */
  computedRoutes(sites: Site[]): Route[] {
    const spelled = new Set(sites.filter(spellsPath).map(({ at }) => `${at.line} ${at.file}`));
    return [...new Set(this.#routes)].filter(({ sites: [at] }) => !spelled.has(`${at.line} ${at.file}`)).map((it) =>
      it.route
    );
  }
}

/** An annotation goes with the declaration below it, and a class with its annotations. */
function linesOf(site: Site): number[] {
  const subject = "subject" in site ? site.subject : undefined;
  const marks = site.form === "entity" ? site.subject.annotations : [];
  return [site.at, ...subject ? [subject] : [], ...marks].map(({ line }) => line);
}

function spellsPath({ spot: { node }, form }: Site): boolean {
  return form === "route annotation" || (node.kind === "call" && node.args.some(({ value }) => isWrittenPath(value)));
}
