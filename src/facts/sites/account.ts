// When evaluation ends, each site is claimed, dismissed, degraded or in a gap. None is left in silence.
import { namePath } from "../../code/ir/nodes.ts";
import type { Machine } from "../../code/evaluator/machine.ts";
import type { Site } from "../../code/sites/site.ts";
import { isSymbol } from "../../code/symbols/block.ts";
import { type ClassSymbol, implementersOf, supertypesOf } from "../../code/symbols/hierarchy.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import type { Spot } from "../../code/symbols/spots.ts";
import { usesOf } from "../../code/symbols/uses.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { COMMIT_SCHEMA, DOCUMENT_THEM, NAME_THE_CALLS, orAccept } from "../../inventory/remedies.ts";
import type { AffectedKind } from "../../inventory/types.ts";
import type { Claims } from "./claims.ts";
import type { DegradedRoutes } from "./degraded_routes.ts";
import { type AccountedSite, dismissed, type Outcome, withOutcome } from "./outcome.ts";

const isInExample = (file: string) => /(^|\/)_?examples?\//.test(file);
const LEAST_OVERRULED = 8;
const MIGRATION = /migrat|\/versions\//i;
const LOST: Record<string, { what: string; affects: AffectedKind; advice: string }> = {
  entity: { what: "stored entities", affects: "models", advice: COMMIT_SCHEMA },
  message: { what: "messages", affects: "events", advice: NAME_THE_CALLS },
};

/** Gives each site its outcome. Degraded routes are added to the others, and what is lost is reported. */
export function account(m: Machine, sites: Site[], claims: Claims, degraded: DegradedRoutes): AccountedSite[] {
  const open = new Set(sites.filter((site) => !claims.has(site)));
  const outcomes = new Map<Site, Outcome | undefined>();
  for (const site of open) outcomes.set(site, settledOutcome(m, site, claims));
  for (const site of overruled(m, sites, outcomes)) outcomes.delete(site);
  const unsettled = [...open].filter((site) => !outcomes.get(site));
  // A mount gives its prefix to the routes below it, so it comes first.
  for (const site of [...unsettled.filter(isMount), ...unsettled.filter((it) => !isMount(it))]) {
    const { file, line } = site.at;
    outcomes.set(site, m.guarded(file, line, () => degraded.add(site) ?? withoutFact(m, site, claims)));
  }
  reportLost(m, unsettled.filter((site) => outcomes.get(site)?.state === "gap"));
  return sites.map((site) => withOutcome(site, open.has(site) ? outcomes.get(site) ?? FAILED : CLAIMED));
}

const CLAIMED: Outcome = { state: "claimed", reason: "it led to a fact" };
const KNOWN_AS_NONE = dismissed("the adapter of its library knows that it declares none");
const FAILED: Outcome = { state: "gap", reason: "the scanner failed on this code" };

/** Nobody writes a whole API that is never served. Where that seems so, a reason was wrong, and the shapes count again. */
function overruled({ sources }: Machine, sites: Site[], outcomes: Map<Site, Outcome | undefined>): Site[] {
  const routes = sites.filter((it) => "route" in it && it.route.isTelling && !it.dismissal);
  return [...groupBy(routes, ({ at }) => sources.projectOf(at.file)).values()].flatMap((own) => {
    const dropped = own.filter((it) => outcomes.get(it) && outcomes.get(it) !== KNOWN_AS_NONE);
    return dropped.length >= LEAST_OVERRULED && dropped.length > 0.75 * own.length ? dropped : [];
  });
}

function isMount({ form }: Site): boolean {
  return form === "mount";
}

/** The outcome that a site's shape, or the course of evaluation, already gives. */
function settledOutcome(m: Machine, site: Site, claims: Claims): Outcome | undefined {
  const { spot, dismissal = claims.dismissalOf(site) } = site;
  if (dismissal) return dismissed(dismissal);
  if (isInExample(site.at.file) && site.form === "convention") return dismissed("it belongs to an example");
  const visits = m.watch.visitsOf(spot.node);
  if (visits.some(({ isAnswered }) => isAnswered)) return KNOWN_AS_NONE;
  if (visits.length === 0 && cannotRun(m, spot)) return dismissed("it stands in a branch that cannot run");
}

function cannotRun(m: Machine, spot: Spot | undefined): boolean {
  return spot !== undefined && (m.watch.wasPassedOver(spot.node) || cannotRun(m, spot.parent));
}

/** The outcome of a site that gives no fact of its own. */
function withoutFact(m: Machine, site: Site, claims: Claims): Outcome {
  if (site.form === "entity" && MIGRATION.test(site.at.file)) return dismissed("it belongs to a migration");
  if (site.form === "entity" && extendsEntity(m, site.spot.block.symbolOf(site.subject), claims)) {
    return dismissed("it is stored in the table of the class that it extends");
  }
  if (site.form === "entity" && isBaseOfEntities(m, site.spot.block.symbolOf(site.subject), claims)) {
    return dismissed("it is only the base of other entities");
  }
  // Such a handler's routes are declared at its function, or at the tests inside it.
  const isHandler = site.form === "convention" && site.what.includes("handlers");
  if (isHandler && claims.hasFile("endpoint", site.at.file)) return CLAIMED;
  if (isHandler && isImportedByServer(m, site, claims)) return dismissed("a file that declares routes imports it");
  return { state: "gap", reason: `no adapter reads ${nameOf(site)}` };
}

/** An export that code uses by name is not served by its file's place. */
function isImportedByServer({ symbols }: Machine, { spot: { node, block } }: Site, claims: Claims): boolean {
  const exported = node.kind === "assign" ? resolve(symbols, node.value, block) : undefined;
  return isSymbol(exported) &&
    usesOf(symbols, exported).some((use) =>
      use.block.file !== block.file && claims.hasFile("endpoint", use.block.file)
    );
}

function extendsEntity(m: Machine, type: ClassSymbol, claims: Claims): boolean {
  return supertypesOf(m.symbols, type).some(({ target }) =>
    target.kind === "class" && claims.hasLine("entity", { file: target.block.file, line: target.node.line })
  );
}

function isBaseOfEntities(m: Machine, type: ClassSymbol, claims: Claims): boolean {
  return implementersOf(m.symbols, type).some(({ block, node }) =>
    claims.hasLine("entity", { file: block.file, line: node.line })
  );
}

function nameOf(site: Site): string {
  const { node } = site.spot;
  if (node.kind === "assign") return "such exports";
  return node.kind === "class" ? "such classes" : namePath(node).slice(-2).join(".");
}

function reportLost(m: Machine, lost: Site[]): void {
  for (const site of lost) {
    const { what, affects, advice } = site.form === "convention"
      ? { what: site.what, affects: "endpoints" as const, advice: DOCUMENT_THEM }
      : LOST[site.form]!;
    m.gap({
      kind: "unsupported",
      message: `No adapter reads these ${what}, so they are not listed`,
      remedy: orAccept(advice, "unsupported", site.at.file),
      affects: [affects],
      ...site.at,
    });
  }
}
