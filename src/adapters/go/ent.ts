import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { plural, singular, snakeCase } from "../../formats/inflection.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Column, Relation } from "../../inventory/types.ts";
import { addEntity, whenTrue } from "../shared/entities.ts";
import { entEffects } from "./ent_effects.ts";

/** One side of a relation. `steps` are the calls that declare it. */
interface Edge {
  owner: Declaration;
  name: string;
  target: string;
  steps: Args[];
  /** The name of the edge that it is the inverse of. */
  inverseOf?: string;
}

const MAX_MIXIN_DEPTH = 3;

const stepOf = (steps: Args[] | undefined, name: string) => steps?.find((it) => it.name === name);
const isUnique = (edge: Edge | undefined) => stepOf(edge?.steps, "Unique") !== undefined;
const typeIn = (type: Operand) => type.path[0] ?? "?";
const fieldOf = (edge: Edge | undefined) => stepOf(edge?.steps, "Field")?.at(0).word || undefined;

/** The results of one of a schema's methods, with those of its mixins before them. */
function listed(schema: Operand, method: string, depth = 0): Operand[] {
  const own = (name: string) => schema.declaration?.member(name) ? schema.send(name).items : [];
  const mixins = depth < MAX_MIXIN_DEPTH ? own("Mixin") : [];
  return [...mixins.flatMap((mixin) => listed(mixin, method, depth + 1)), ...own(method)];
}

/** `To("children", T).From("parent")` declares both sides. */
function edgesOf(owner: Declaration): Edge[] {
  return listed(owner.instance, "Edges").filter(({ chain }) => chain[0]).flatMap(({ chain }): Edge[] => {
    const [name, target] = [chain[0]!.at(0).word ?? "?", typeIn(chain[0]!.at(1))];
    const at = chain.findIndex((step, index) => index > 0 && step.name === "From");
    if (at < 0) return [{ owner, name, target, steps: chain, inverseOf: stepOf(chain, "Ref")?.at(0).word }];
    return [
      { owner, name, target, steps: chain.slice(0, at) },
      { owner, name: chain[at]!.at(0).word ?? "?", target, steps: chain.slice(at), inverseOf: name },
    ];
  });
}

/** By the name of the schema that declares them. */
type EdgesByOwner = Map<string, Edge[]>;

function otherSide(edge: Edge, all: EdgesByOwner): Edge | undefined {
  return all.get(edge.target)?.find((it) =>
    it.target === edge.owner.name &&
    (edge.inverseOf ? !it.inverseOf && it.name === edge.inverseOf : it.inverseOf === edge.name)
  );
}

// https://entgo.io/docs/schema-edges
function kindOf(edge: Edge, back: Edge | undefined): Relation["kind"] {
  const isBackOne = back ? isUnique(back) : isUnique(edge) === (edge.target === edge.owner.name);
  return `${isBackOne ? "one" : "many"}-to-${isUnique(edge) ? "one" : "many"}`;
}

function storageKey({ steps }: Edge, option: string): string[] {
  const given = stepOf(steps, "StorageKey")?.positional.flatMap(({ chain }) => chain);
  return stepOf(given, option)?.positional.flatMap(({ words }) => words) ?? [];
}

/** The foreign keys that no field names, each with the schema whose table holds it. */
function hiddenKeys(edges: Edge[], byOwner: EdgesByOwner): { holder: string; column: Column }[] {
  return edges.filter(({ inverseOf }) => !inverseOf).flatMap((edge) => {
    const back = otherSide(edge, byOwner);
    const kind = kindOf(edge, back);
    if (kind === "many-to-many" || fieldOf(edge) || fieldOf(back)) return [];
    const isOwn = kind === "many-to-one";
    const column = {
      name: storageKey(edge, "Column")[0] ?? `${snakeCase(edge.owner.name)}_${edge.name}`,
      references: isOwn ? edge.target : edge.owner.name,
      nullable: !stepOf((isOwn ? edge : back)?.steps, "Required"),
    };
    return { holder: isOwn ? edge.owner.name : edge.target, column };
  });
}

function addJoinTable(edge: Edge, back: Edge | undefined, cx: Context): void {
  if (kindOf(edge, back) !== "many-to-many" || [edge, back].some((it) => stepOf(it?.steps, "Through"))) return;
  const own = snakeCase(edge.owner.name);
  const other = edge.target === edge.owner.name ? singular(edge.name) : snakeCase(edge.target);
  const [left = `${own}_id`, right = `${other}_id`] = storageKey(edge, "Columns");
  const [table = `${own}_${edge.name}`] = storageKey(edge, "Table");
  const key = (name: string, references: string) => ({ name, references, primaryKey: true, nullable: false });
  cx.entity({
    name: table,
    table,
    site: edge.steps[0]!.site,
    columns: [key(left, edge.owner.name), key(right, edge.target)],
  });
}

function columnsOf(type: Declaration, edges: Edge[], keys: string[]): Column[] {
  const fields = listed(type.instance, "Fields").filter(({ chain }) => chain[0]).map(({ chain }) => {
    const name = chain[0]!.at(0).word ?? "?";
    return {
      name: stepOf(chain, "StorageKey")?.at(0).word ?? name,
      type: chain[0]!.name,
      references: edges.find((it) => fieldOf(it) === name)?.target,
      primaryKey: whenTrue(name === "id" || keys.includes(name)),
      unique: whenTrue(stepOf(chain, "Unique")),
      nullable: stepOf(chain, "Optional") !== undefined,
    };
  });
  const mixins = listed(type.instance, "Mixin");
  const stamps = [["create_time", "mixin.CreateTime"], ["update_time", "mixin.UpdateTime"]]
    .filter(([, origin]) => mixins.some((it) => it.is(origin!, "mixin.Time")));
  return [
    ...fields,
    ...keys.length > 0 ? [] : [{ name: "id", type: "Int", primaryKey: true, nullable: false }],
    ...stamps.map(([name]) => ({ name: name!, type: "Time" })),
  ];
}

function scan(program: Program, cx: Context): void {
  const schemas = program.classesUsing("ent::Schema")
    .filter((type) => type.bases.some((base) => base.is("ent.Schema")));
  // Where a helper hides an edge's target, its inverse names it.
  const edges = schemas.flatMap(edgesOf).map((edge, _, all) => {
    if (schemas.some(({ name }) => name === edge.target)) return edge;
    const inverse = all.find((it) => it.inverseOf === edge.name && it.target === edge.owner.name);
    return { ...edge, target: inverse?.owner.name ?? edge.target };
  });
  const byOwner = groupBy(edges, ({ owner }) => owner.name);
  const keys = hiddenKeys(edges, byOwner);
  for (const type of schemas) {
    const own = edges.filter(({ owner }) => owner === type);
    const marks = listed(type.instance, "Annotations");
    const steps = marks.flatMap(({ chain }) => chain);
    const table = marks.map((it) => it.get("Table").word).find(Boolean) ?? stepOf(steps, "Table")?.at(0).word;
    const configured = type.member("Config") && type.instance.send("Config").get("Table").word;
    addEntity(type, table ?? configured ?? plural(snakeCase(type.name)), [
      ...columnsOf(type, own, stepOf(steps, "ID")?.positional.flatMap(({ words }) => words) ?? []),
      ...keys.filter(({ holder }) => holder === type.name).map(({ column }) => column),
      ...own.map((edge) => ({ name: edge.name, kind: kindOf(edge, otherSide(edge, byOwner)), target: edge.target })),
    ], cx);
    for (const edge of own) if (!edge.inverseOf) addJoinTable(edge, otherSide(edge, byOwner), cx);
  }
}

export const ent: Adapter = {
  name: "ent",
  docs: "https://entgo.io/docs/schema-def",
  finds: ["models"],
  effects: entEffects,
  packages: /^entgo\.io\/ent$/,
  scan,
};
