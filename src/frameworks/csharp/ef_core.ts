import type { Column } from "../../inventory/types.ts";
import { addEntity, itemType, type Mapped, whenTrue } from "../../model/entities.ts";
import { typeName } from "../../model/handlers.ts";
import { type Api, type Context, each, type Model, type Program } from "../../model/model.ts";
import type { Call, Declaration, Operand } from "../../model/views.ts";
import { identityTables } from "./identity.ts";

const COLLECTION = /^(I?List|I?Collection|IEnumerable|HashSet|ISet|IReadOnly\w+)$/;
const MAX_DEPTH = 3;

/** What the fluent API says about one entity. */
interface Mapping {
  type?: Declaration;
  table?: string;
  ignored: string[];
  owned: string[];
  keys: string[];
  /** The navigations whose foreign key or join table is configured, so that no convention applies. */
  configured: string[];
  /** The column of each property that is configured by name. */
  columns: Map<string, { name: string; type?: string; nullable?: boolean }>;
}

/** The properties that a selector such as `x => new { x.A }`, or a string, names. */
function selected(selector: Operand): string[] {
  return selector.kind === "function"
    ? selector.declaration!.reads(0).flatMap(({ path }) => path.slice(0, 1))
    : selector.words;
}

const property: Api<{ name: string; nullable?: boolean }> = {
  create: () => ({ name: "" }),
  methods: {
    HasColumnName: (self, call) => void (self.name = call.at(0).word ?? self.name),
    IsRequired: (self, call) => void (self.nullable = call.at(0).flag === false),
  },
};

const newMapping = (type?: Declaration): Mapping => ({
  type,
  ignored: [],
  owned: [],
  keys: [],
  configured: [],
  columns: new Map(),
});

const relationship: Api<{ sides: Operand[]; configure(): void }> = {
  create: () => ({ sides: [], configure() {} }),
  methods: {
    ...each("WithOne WithMany", (self: { sides: Operand[] }, call: Call) => void self.sides.push(call.at(0))),
    ...each("HasForeignKey UsingEntity", (self: { configure(): void }) => void self.configure()),
  },
};

const entityBuilder: Api<Mapping> = {
  create: () => newMapping(),
  methods: {
    ToTable: (self, call) => void (self.table = call.at(0).word),
    Ignore: (self, call) => void self.ignored.push(...selected(call.at(0))),
    HasKey: (self, call) => void self.keys.push(...call.positional.flatMap(selected)),
    ...each("OwnsOne ComplexProperty", (self: Mapping, call: Call) => void self.owned.push(...selected(call.at(0)))),
    Property(self, call, cx) {
      const [name = "?"] = selected(call.at(0));
      return cx.handle(property, self.columns.set(name, { name, type: call.typeArgs[0]?.written }).get(name)!);
    },
    ...each("HasOne HasMany", (self: Mapping, call: Call, cx: Context) => {
      const sides = [call.at(0)];
      return cx.handle(relationship, { sides, configure: () => self.configured.push(...sides.flatMap(selected)) });
    }),
    ...each("HasIndex OwnsMany Navigation", (_self: Mapping, _call: Call, cx: Context) => cx.value()),
  },
};

const modelBuilder: Api<object> = {
  types: ["ModelBuilder"],
  create: () => ({}),
  methods: {
    Entity(_self, call, cx) {
      const builder = cx.handle(entityBuilder, newMapping(call.typeArgs[0]?.declaration));
      if (call.at(0).kind === "function") call.at(0).invoke([builder]);
      return builder;
    },
  },
};

const isCollection = ({ type }: Declaration) => COLLECTION.test(type.name);

/** An interface's properties count only where a class declares them. */
function propertiesOf(type: Declaration): Declaration[] {
  const declared = type.lineage.filter((it) => !it.has("interface")).flatMap(({ ownFields }) => ownFields);
  return type.fields.filter(({ name }) => declared.some((it) => it.name === name));
}

function isStored(field: Declaration): boolean {
  return field.has("property") && field.has("public") && !field.has("static") && !field.annotation("NotMapped");
}

/** The class that a property leads to, if it is a navigation. */
function targetOf({ type }: Declaration): Declaration | undefined {
  const target = (COLLECTION.test(type.name) ? itemType(type) : type).declaration;
  return target?.has("class", "record") ? target : undefined;
}

function mapEntity(type: Declaration, mapping: Mapping, prefix = "", depth = 0): Mapped {
  const fields = propertiesOf(type).filter((it) =>
    (isStored(it) || mapping.columns.has(it.name)) && !mapping.ignored.includes(it.name)
  );
  const mapped = fields.flatMap((field): Mapped => {
    const target = mapping.columns.has(field.name) ? undefined : targetOf(field);
    if (target && (mapping.owned.includes(field.name) || target.annotation("Owned", "ComplexType"))) {
      return depth < MAX_DEPTH ? mapEntity(target, newMapping(), `${prefix}${field.name}_`, depth + 1) : [];
    }
    const isMany = isCollection(field);
    if (target) {
      const hasMany = target.fields.some((it) => isCollection(it) && itemType(it.type).name === type.name);
      return [{
        name: field.name,
        kind: isMany ? (hasMany ? "many-to-many" : "one-to-many") : "many-to-one",
        target: target.name,
      }];
    }
    const configured = mapping.columns.get(field.name);
    // A list of a library's generic class is a navigation too.
    if (!configured && (!field.has("settable") || (isMany && itemType(field.type).typeArgs.length > 0))) return [];
    const isKey = !prefix &&
      (mapping.keys.length > 0
        ? mapping.keys.includes(field.name)
        : field.annotation("Key") || field.name === "Id" || field.name === `${type.name}Id`);
    const navigation = field.name.endsWith("Id") ? type.member(field.name.slice(0, -2)) : undefined;
    return [{
      name: prefix + (field.annotation("Column")?.at(0).word ?? configured?.name ?? field.name),
      type: typeName(field.type),
      primaryKey: whenTrue(isKey),
      nullable: configured?.nullable ?? (field.type.isNullable && !field.annotation("Required")),
      references: navigation && targetOf(navigation)?.name,
    }];
  });
  return [...mapped, ...[...mapping.columns].filter(([name]) => !type.member(name)).map(([, column]) => column)];
}

function navigationsOf(type: Declaration, { ignored, owned, columns }: Mapping): Declaration[] {
  return type.fields.filter((it) =>
    isStored(it) && ![...ignored, ...owned].includes(it.name) && !columns.has(it.name) && targetOf(it)
  );
}

/** A navigation to another entity, and the collection that leads back from it, if any does. */
interface Navigation {
  field: Declaration;
  target: Declaration;
  back?: Declaration;
}

/**
 * The navigations whose key or join table is left to convention, without those that a reference answers.
 * https://learn.microsoft.com/ef/core/modeling/relationships/conventions
 */
function conventional(type: Declaration, mappings: Map<Declaration, Mapping>): Navigation[] {
  const mapping = mappings.get(type)!;
  return navigationsOf(type, mapping).flatMap((field) => {
    const target = targetOf(field)!;
    const other = mappings.get(target);
    if (!other || [...mapping.configured, ...other.configured].includes(field.name)) return [];
    const keyOf = (it: Declaration) => it.annotation("ForeignKey");
    if (keyOf(field) || type.fields.some((it) => keyOf(it)?.at(0).word === field.name)) return [];
    const back = navigationsOf(target, other).find((it) => it !== field && targetOf(it) === type);
    return back && !isCollection(back) ? [] : { field, target, back };
  });
}

function shadowKey(type: Declaration, { field, target }: Navigation): Column[] {
  const isDeclared = [field.name, target.name].some((name) => type.member(`${name}Id`));
  if (isCollection(field) || !field.has("settable") || isDeclared) return [];
  return [{ name: `${field.name}Id`, references: target.name }];
}

/** Of two collections of each other, the side whose name comes first reports the table. */
function addJoinTable(type: Declaration, { field, target, back }: Navigation, cx: Context): void {
  if (!isCollection(field) || !back || type.name >= target.name) return;
  const key = (name: string, references: string) => ({ name: `${name}Id`, references, primaryKey: true });
  const name = type.name + target.name;
  const columns = [key(back.name, type.name), key(field.name, target.name)];
  cx.entity({ name, table: name, site: field.site, columns });
}

function scan(program: Program, cx: Context): void {
  for (const type of program.classesExtending("IEntityTypeConfiguration")) {
    const entity = type.bases.find(({ name }) => name === "IEntityTypeConfiguration")?.typeArgs[0]?.declaration;
    if (entity) type.member("Configure")?.value.invoke([cx.handle(entityBuilder, newMapping(entity))]);
  }
  const mappings = new Map<Declaration, Mapping>();
  const mappingOf = (type: Declaration) => mappings.get(type) ?? mappings.set(type, newMapping(type)).get(type)!;
  for (const { type, table, ignored, owned, keys, configured, columns } of cx.statesOf(entityBuilder)) {
    const all = type && mappingOf(type);
    if (all) {
      Object.assign(all, {
        table: table ?? all.table,
        ignored: [...all.ignored, ...ignored],
        owned: [...all.owned, ...owned],
        keys: [...all.keys, ...keys],
        configured: [...all.configured, ...configured],
        columns: new Map([...all.columns, ...columns]),
      });
    }
  }
  for (
    const set of program.classesMentioning(/\bDbSet</).filter((it) => !it.has("interface")).flatMap(({ ownFields }) =>
      ownFields
    ).filter(({ type }) => type.name === "DbSet")
  ) {
    const entity = set.type.typeArgs[0]?.declaration;
    if (entity) mappingOf(entity).table ??= entity.annotation("Table")?.at(0).word ?? set.name;
  }
  const identity = new Map<Declaration, Column[]>();
  for (const { type, name, table, columns, site } of identityTables(program)) {
    if (type) identity.set(type, columns), mappingOf(type).table ??= table;
    else cx.entity({ name, table, columns, site });
  }
  // A class with a key that an entity navigates to is an entity too. The map grows while it is read.
  for (const [type, mapping] of mappings) {
    for (const target of navigationsOf(type, mapping).map((it) => targetOf(it)!)) {
      if (target.member("Id") && !target.has("abstract")) mappingOf(target);
    }
  }
  for (const [type, mapping] of mappings) {
    const navigations = conventional(type, mappings);
    for (const navigation of navigations) addJoinTable(type, navigation, cx);
    const shadows = navigations.flatMap((it) => shadowKey(type, it));
    const mapped = [...identity.get(type) ?? [], ...mapEntity(type, mapping), ...shadows];
    addEntity(type, mapping.table ?? type.annotation("Table")?.at(0).word ?? type.name, mapped, cx);
  }
}

export const efCore: Model = {
  name: "Entity Framework Core",
  docs: "https://learn.microsoft.com/ef/core/modeling/",
  finds: ["models"],
  packages: /EntityFramework/,
  imports: /\busing Microsoft\.EntityFrameworkCore/,
  triggers: /\.Entity<\w/,
  apis: [modelBuilder, entityBuilder, property, relationship],
  scan,
};
