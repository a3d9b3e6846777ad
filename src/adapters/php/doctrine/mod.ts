import type { Adapter, Context, Program } from "../../../code/adapter/adapter.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Column } from "../../../inventory/types.ts";
import { addEntity, type Mapped } from "../../shared/entities.ts";
import { remembered } from "../../shared/remembered.ts";
import { inheritsFromLibrary, mappingByAttributes } from "./attributes.ts";
import type { Association, Mapping, Member } from "./mapping.ts";
import { mappingsInXml } from "./xml.ts";
import { doctrineEffects } from "./effects.ts";

const MAX_DEPTH = 4;
const SETTINGS = "{config/packages/doctrine,app/config/config}.{yaml,yml}";

type Naming = (name: string) => string;

/** Unlike other snake cases, it keeps a run of capitals together with the word that follows. */
const underscore: Naming = (name) => name.replace(/(?<=[a-z0-9])[A-Z]/g, "_$&").toLowerCase();

const unquoted = (name: string) => name.replace(/[`"]/g, "");

/** Code names the strategy by its class, or by the ID of Symfony's service. */
function choosesUnderscores(program: Program): boolean {
  const given = [...program.valuesOf("naming_strategy"), ...program.callsOf("namingStrategy").map((it) => it.at(0))];
  return given.some(({ word }) => word?.includes("underscore")) ||
    program.filesUsing("UnderscoreNamingStrategy").length > 0;
}

const namingOf = remembered((project, cx): Naming => {
  const orms = cx.files(project, SETTINGS).map((file) => cx.data(file).get("doctrine", "orm"));
  const managers = orms.flatMap((orm) => [orm, ...orm.get("entity_managers").entries.map(([, it]) => it)]);
  const usesUnderscores = orms.length > 0
    ? managers.some((it) => /underscore/i.test(it.get("naming_strategy").text ?? ""))
    : choosesUnderscores(cx.programIn(project));
  return usesUnderscores ? underscore : String;
});

/** The mapped classes of a tree, as tables. */
class Schema {
  readonly #mappings = new Map<Declaration, Mapping>();

  constructor(inXml: Mapping[], private readonly cx: Context) {
    for (const mapping of inXml) if (mapping.type) this.#mappings.set(mapping.type, mapping);
  }

  mappingOf(type: Declaration): Mapping {
    if (!this.#mappings.has(type)) this.#mappings.set(type, mappingByAttributes(type, this.cx));
    return this.#mappings.get(type)!;
  }

  /** A class, then its traits and its bases. */
  #lineageOf(mapping: Mapping): Mapping[] {
    return mapping.type?.lineage.map((it) => this.mappingOf(it)) ?? [mapping];
  }

  /** The top of the hierarchy of entities that a class is in, if it is in one. */
  rootOf(mapping: Mapping): Mapping | undefined {
    return this.#lineageOf(mapping).findLast(({ inheritance }) => inheritance);
  }

  /** With the inherited ones, each field as its last declaration has it. */
  #membersOf(mapping: Mapping): Member[] {
    const all = this.#lineageOf(mapping).toReversed().flatMap(({ members }) => members);
    return [...new Map(all.map((it) => [it.field, it])).values()];
  }

  /** In a joined hierarchy, a table repeats only the key of the one above it. */
  #storedMembers(mapping: Mapping): Member[] {
    const parent = this.rootOf(mapping) && this.#lineageOf(mapping).slice(1).find(({ isEntity }) => isEntity);
    const inherited = new Set(parent ? this.#membersOf(parent).map(({ field }) => field) : []);
    return this.#membersOf(mapping).filter((it) =>
      !inherited.has(it.field) || ("column" in it && it.column.primaryKey)
    );
  }

  add(mapping: Mapping, heirs: Mapping[]): void {
    const { name, site, type, table, inheritance, discriminator = "dtype" } = mapping;
    const naming = namingOf(this.cx.projectOf(site.file), this.cx);
    const mapped = [mapping, ...heirs].flatMap((owner) => {
      const members = this.#storedMembers(owner);
      for (const member of members) if ("relation" in member) this.#addJoinTable(owner, member, naming);
      return members.flatMap((it) => this.#map(it, naming));
    });
    if (inheritance && this.rootOf(mapping) === mapping) mapped.push({ name: discriminator });
    addEntity({ name, site, doc: type?.doc }, unquoted(table ?? naming(name)), mapped, this.cx);
  }

  #map(member: Member, naming: Naming, prefix = "", depth = 0): Mapped {
    const { field } = member;
    if ("column" in member) return [{ ...member.column, name: prefix + unquoted(member.column.name ?? naming(field)) }];
    if ("relation" in member) {
      const { relation, target, isOwning, joinColumns } = member;
      const given = joinColumns.length > 0 ? joinColumns : [{}];
      const keys = (isOwning && relation !== "many-to-many" ? given : []).map((it): Column => (
        { ...it, name: unquoted(it.name ?? `${naming(field)}_id`), nullable: it.nullable ?? true, references: target }
      ));
      return [{ name: field, kind: relation, target }, ...keys];
    }
    const inner = member.embeddable && depth < MAX_DEPTH ? this.#membersOf(this.mappingOf(member.embeddable)) : [];
    return inner.flatMap((it) => this.#map(it, naming, prefix + (member.prefix ?? `${naming(field)}_`), depth + 1));
  }

  #addJoinTable(owner: Mapping, association: Association, naming: Naming): void {
    const { relation, isOwning, target, joinColumns, inverseJoinColumns, site } = association;
    if (relation !== "many-to-many" || !isOwning) return;
    const [from, to] = [owner.name, target].map((it) => naming(it).toLowerCase());
    const table = unquoted(association.joinTable ?? `${from}_${to}`);
    const columns = [
      { name: joinColumns[0]?.name ?? `${from}_${from === to ? "source" : "id"}`, references: owner.name },
      { name: inverseJoinColumns?.[0]?.name ?? `${to}_${from === to ? "target" : "id"}`, references: target },
    ];
    this.cx.entity({ name: table, table, site, columns: columns.map((it) => ({ ...it, primaryKey: true })) });
  }
}

/** A class that extends another and names the same table takes its place. */
function withoutOverridden(entities: Mapping[]): Mapping[] {
  const byTable = groupBy(entities, ({ table }) => table ?? "");
  return entities.filter(({ type, table, inheritance }) =>
    !table || inheritance ||
    !byTable.get(table)!.some((it) => it.type !== type && it.type?.lineage.includes(type!))
  );
}

function scan(program: Program, cx: Context): void {
  const inXml = cx.files(".", "**/*.{orm,dcm}.xml").flatMap((file) => mappingsInXml(file, cx));
  const schema = new Schema(inXml, cx);
  const all = new Set([...inXml, ...program.classesAnnotated("Entity").map((it) => schema.mappingOf(it))]);
  const entities = withoutOverridden([...all].filter(({ isEntity }) => isEntity));
  const holderOf = (it: Mapping) => schema.rootOf(it)?.inheritance === "SINGLE_TABLE" ? schema.rootOf(it)! : it;
  const heirs = new Map(entities.filter((it) => holderOf(it) === it).map((it): [Mapping, Mapping[]] => [it, []]));
  for (const entity of entities) if (!heirs.has(entity)) heirs.get(holderOf(entity))?.push(entity);
  for (const [entity, own] of heirs) {
    schema.add(entity, own);
    if (entity.type && inheritsFromLibrary(entity.type)) {
      cx.gap(
        "tables in a library",
        `The columns that ${entity.name} inherits from a library are not listed`,
        entity.site,
      );
    }
  }
  const unread = [
    ...cx.files(".", "**/*.{orm,dcm}.{yml,yaml}"),
    ...program.callsOf("ClassMetadataBuilder").map(({ site }) => site.file),
  ];
  if (unread[0]) {
    cx.gap("unread tables", "Entities that are mapped in YAML or by code are not listed", { file: unread[0], line: 1 });
  }
}

export const doctrine: Adapter = {
  name: "Doctrine ORM",
  docs: "https://www.doctrine-project.org/projects/doctrine-orm/en/current/reference/attributes-reference.html",
  finds: ["models"],
  effects: doctrineEffects,
  packages: /^doctrine\/(orm|doctrine-bundle)$/,
  imports: /\bDoctrine\\ORM\\Mapping\b/,
  scan,
};
