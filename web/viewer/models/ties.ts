// Each relation once, however many times it is declared: by either model, or by a foreign key.
import { groupBy } from "../../../src/inventory/group_by.ts";
import type { DataModel, Relation } from "../../../src/inventory/types.ts";

import { forEach, type Work } from "../sliced.ts";
import type { FindModel } from "./model_names.ts";

/** A model, or the name of one that the Inventory does not have. */
export type TieEnd = DataModel | string;

export interface Tie {
  /** The side that holds the key, where that is known. */
  from: TieEnd;
  to: TieEnd;
  kind: Exclude<Relation["kind"], "one-to-many">;
  name: string;
  declaredBy: DataModel;
}

interface Claim extends Relation {
  model: DataModel;
  other: TieEnd;
  /** Whether the model holds the key. */
  holdsKey: boolean;
  /** A bare foreign key does not say whether the other side has one or many. */
  isBareKey?: boolean;
}

export function* findTies(models: DataModel[], findModel: FindModel): Work<Tie[]> {
  const indexes = new Map<TieEnd, number>(models.map((model, index) => [model, index]));
  const claims: Claim[] = [];
  yield* forEach(models, (model) => claims.push(...claimsOf(model, findModel)));
  const pairOf = ({ model, other }: Claim) => [indexes.get(model), indexes.get(other) ?? `?${other}`].sort().join();
  const ties: Tie[] = [];
  yield* forEach(groupBy(claims, pairOf).values(), (pair) => ties.push(...withoutInverses(pair).map(tieOf)));
  return ties;
}

function claimsOf(model: DataModel, findModel: FindModel): Claim[] {
  const otherOf = (name: string) => findModel(name, model);
  const claims = model.relations.map((it): Claim => ({
    ...it,
    model,
    other: otherOf(it.target),
    holdsKey: it.kind === "many-to-one",
  }));
  const unkeyed = new Set(claims.filter(({ kind }) => kind.endsWith("to-one")));
  const bare = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, "").replace(/id$/, "");
  const keys = new Set(model.columns.filter(({ references }) => references));
  // A key belongs to the relation of its name, else to any with its target.
  for (const byName of [true, false]) {
    for (const key of keys) {
      const other = otherOf(key.references!);
      const claim = [...unkeyed].find((it) => it.other === other && (!byName || bare(it.name) === bare(key.name)));
      if (!claim) continue;
      claim.holdsKey = true;
      unkeyed.delete(claim);
      keys.delete(key);
    }
  }
  const hasOneKey = model.columns.filter(({ primaryKey }) => primaryKey).length === 1;
  const bareKeys = [...keys].map(({ name, references: target, unique, primaryKey }): Claim => {
    const kind = unique || (primaryKey && hasOneKey) ? "one-to-one" : "many-to-one";
    return { name, target: target!, kind, model, other: otherOf(target!), holdsKey: true, isBareKey: true };
  });
  return [...claims, ...bareKeys];
}

/** Of the claims between two models, leaves out each that only repeats another from the far side. */
function withoutInverses(claims: Claim[]): Claim[] {
  const kept: Claim[] = [];
  const answered = new Set<Claim>();
  for (const claim of claims.toSorted((a, b) => Number(b.holdsKey) - Number(a.holdsKey))) {
    const inverse = kept.find((it) => !answered.has(it) && isInverse(claim, it));
    if (inverse) answered.add(inverse);
    else kept.push(claim);
    if (inverse && claim.kind === "one-to-one") inverse.kind = claim.kind;
  }
  return kept;
}

function isInverse(claim: Claim, of: Claim): boolean {
  if (claim.holdsKey || claim.model !== of.other) return false;
  if (claim.kind === "one-to-many") return of.kind === "many-to-one";
  // Two of these from a model to itself may as well be two relations.
  if (claim.model === of.model && !of.holdsKey) return false;
  return claim.kind === of.kind || (claim.kind === "one-to-one" && of.isBareKey === true);
}

function tieOf({ model, other, kind, name }: Claim): Tie {
  const declared = { name, declaredBy: model };
  return kind === "one-to-many"
    ? { from: other, to: model, kind: "many-to-one", ...declared }
    : { from: model, to: other, kind, ...declared };
}

export function nameOfEnd(end: TieEnd): string {
  return typeof end === "string" ? end : end.name;
}
