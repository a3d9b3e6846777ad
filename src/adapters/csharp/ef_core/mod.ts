import type { Adapter, Context, Program } from "../../../code/adapter/adapter.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { baseName } from "../../../folder/paths.ts";
import { snakeCase } from "../../../formats/inflection.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { addEntity } from "../../shared/entities.ts";
import { entityBuilder, modelBuilder, propertyBuilder, relationshipBuilder } from "./builders.ts";
import { addIdentityColumns, addIdentityTables } from "./identity.ts";
import {
  keysOf,
  type Mapping,
  mappingOf,
  type Mappings,
  merged,
  navigationsOf,
  newMapping,
  simpleName,
  targetOf,
} from "./mapping.ts";
import { migrationBuilder, readMigrations } from "./migrations.ts";
import { relationsOf, type Table, tablesOf } from "./tables.ts";
import { efCoreEffects } from "./effects.ts";

/** The classes of ASP.NET Core whose columns are known. */
const LIBRARY_ENTITY = /^(Identity(User|Role)(Claim|Role|Login|Token)?|DataProtectionKey)$/;
const TYPE_PARAMETER = /^T([A-Z]|$)/;
const ADDS_TABLES =
  "UseOpenIddict AddQuartz AddTransactionalOutboxEntities AddInboxStateEntity AddOutboxStateEntity AddOutboxMessageEntity";

/** What `OnModelCreating` and the configuration classes say. A generic base class may stand before the interface. */
function configured(program: Program, cx: Context): Mappings {
  for (const type of program.classesExtending("IEntityTypeConfiguration")) {
    const entity = type.bases.flatMap(({ typeArgs }) => typeArgs)[0];
    const mapping = { ...newMapping(entity?.declaration), name: entity?.name ?? "" };
    if (entity && !type.has("abstract")) type.member("Configure")?.value.invoke([cx.handle(entityBuilder, mapping)]);
  }
  const all = new Set([...cx.statesOf(modelBuilder).flat(), ...cx.statesOf(entityBuilder)]);
  return merged([...all].filter(({ type, name }) => type || LIBRARY_ENTITY.test(name)));
}

function addSets(program: Program, mappings: Mappings): void {
  for (const { name, type: { typeArgs: [entity] }, site } of setsOf(program)) {
    if (entity?.declaration) mappingOf(entity.declaration, mappings).set ??= name;
    else if (entity?.name === "DataProtectionKey") {
      const properties = new Map(["Id", "FriendlyName", "Xml"].map((it) => [it, {}]));
      Object.assign(mappingOf(entity.name, mappings), { set: name, site, keys: ["Id"], properties });
    } else if (entity && LIBRARY_ENTITY.test(entity.name)) {
      const mapping = mappingOf(entity.name, mappings);
      mapping.set ??= name;
      mapping.site ??= site;
    }
  }
}

function setsOf(program: Program): Declaration[] {
  const contexts = program.classesIn(program.filesUsing("DbSet")).filter((it) => !it.has("interface"));
  return contexts.flatMap(({ ownFields }) => ownFields).filter(({ type }) => type.name === "DbSet");
}

/** Without a snapshot, nothing says what the classes of other libraries hold. */
function reportForeignTables(program: Program, cx: Context): void {
  for (const { type: { typeArgs: [entity] }, owner, site } of setsOf(program)) {
    const isContext = owner?.bases.some(({ name }) => name.endsWith("Context"));
    if (!isContext || !entity || entity.declaration) continue;
    if (LIBRARY_ENTITY.test(entity.name) || TYPE_PARAMETER.test(entity.name)) continue;
    cx.gap("unread tables", `The class ${entity.name} was not found, so its table is not listed`, site);
  }
  for (const { site } of program.functionsUsing(ADDS_TABLES).filter(({ name }) => name === "OnModelCreating")) {
    cx.gap("tables in a library", "The tables that a library adds here are not listed", site);
  }
}

/** A class with a key that an entity navigates to is an entity too. The map grows while it is read. */
function addReachable(mappings: Mappings): void {
  for (const mapping of mappings.values()) {
    for (const target of mapping.isIgnored ? [] : navigationsOf(mapping).map((it) => targetOf(it, mapping.type)!)) {
      const hasKey = keysOf(newMapping(target)).length > 0;
      if (hasKey && !target.has("abstract") && !target.annotation("Owned", "ComplexType")) mappingOf(target, mappings);
    }
  }
}

/** The model that the classes give. */
function declaredModel(program: Program, cx: Context): Mappings {
  const mappings = configured(program, cx);
  addSets(program, mappings);
  addIdentityTables(program, mappings);
  addReachable(mappings);
  for (const [key, { isIgnored }] of mappings) if (isIgnored) mappings.delete(key);
  for (const mapping of mappings.values()) {
    mapping.base = mapping.type?.lineage.slice(1).map((it) => mappings.get(it)).find(Boolean);
  }
  addIdentityColumns(mappings);
  return mappings;
}

/** The models that the migrations have recorded. Of one context's copies for several databases, one is read. */
function recordedModels(program: Program, cx: Context): Mappings[] {
  const snapshots = program.classesIn(cx.files(".", "**/*ModelSnapshot.cs")).filter((it) => it.base("ModelSnapshot"));
  const contexts = groupBy(snapshots, (snapshot) => {
    const context = snapshot.annotation("DbContext")?.at(0).declaration;
    return context ? `${context.site.file} ${context.name}` : baseName(snapshot.site.file);
  });
  return [...contexts.values()].map(([snapshot]) => {
    const parts: Mapping[] = [];
    snapshot!.member("BuildModel")?.value.invoke([cx.handle(modelBuilder, parts)]);
    const mappings = merged(parts);
    for (const mapping of mappings.values()) {
      mapping.base = mappings.get(mapping.baseName ?? "");
    }
    return mappings;
  });
}

/** The rewriting of names that the package EFCore.NamingConventions does. */
function namingOf(program: Program, cx: Context): ((name: string) => string) | undefined {
  if (!program.projects.some((it) => cx.dependency(it, /^EFCore\.NamingConventions$/) !== undefined)) return undefined;
  const uses = (style: string) => program.filesUsing(`Use${style}NamingConvention`).length > 0;
  return uses("SnakeCase") ? snakeCase : uses("LowerCase") ? (name) => name.toLowerCase() : undefined;
}

function report({ mapping, owner, name, columns }: Table, cx: Context): void {
  const site = mapping.type?.site ?? mapping.site ?? owner?.type?.site ?? owner?.site;
  const mapped = [...columns.map(({ property: _, ...column }) => column), ...relationsOf(mapping)];
  if (site) addEntity({ name: simpleName(mapping.name), site, doc: mapping.type?.doc }, name, mapped, cx);
}

/** The class that a snapshot names. */
function classOf({ name, site }: Mapping, cx: Context): Declaration | undefined {
  return site && cx.import(name, site.file).declaration;
}

/** A snapshot has the last word on names, since code may compute them. The classes add places, types and relations. */
function withDeclared(recorded: Table, declared: Table[], cx: Context): Table {
  const [name, type] = [simpleName(recorded.mapping.name), classOf(recorded.mapping, cx)];
  const twin = declared.find(({ mapping }) => type ? mapping.type === type : mapping.name === name);
  const columns = recorded.columns.map((column) => {
    const { type = column.type, nullable } = twin?.columns.find((it) => it.property === column.property) ?? {};
    return { ...column, type, nullable: column.nullable ?? nullable };
  });
  const table = twin ?? { ...recorded, mapping: type ? newMapping(type) : recorded.mapping };
  return { ...table, name: recorded.name, columns };
}

function scan(program: Program, cx: Context): void {
  const mappings = declaredModel(program, cx);
  const declared = tablesOf(mappings, namingOf(program, cx));
  const replaced = new Set<Table>();
  const recordedTables: Table[] = [];
  const snapshots = recordedModels(program, cx);
  if (snapshots.length === 0) reportForeignTables(program, cx);
  for (const recorded of snapshots) {
    const types = new Set([...recorded.values()].map((it) => classOf(it, cx) ?? simpleName(it.name)));
    const covered = declared.filter(({ mapping, owner = mapping }) => types.has(owner.type ?? owner.name));
    for (const table of covered) replaced.add(table);
    for (const table of tablesOf(recorded)) {
      recordedTables.push(table);
      report(withDeclared(table, covered, cx), cx);
    }
  }
  const unrecorded = declared.filter((table) => !replaced.has(table));
  for (const table of unrecorded) report(table, cx);
  readMigrations(recordedTables, unrecorded, cx);
}

export const efCore: Adapter = {
  name: "Entity Framework Core",
  docs: "https://learn.microsoft.com/ef/core/modeling/",
  finds: ["models"],
  effects: efCoreEffects,
  packages: /EntityFramework/,
  imports: /\busing Microsoft\.EntityFrameworkCore/,
  // Nearly every `Down` drops something, so the search for what a migration removes ends with its `Up`.
  triggers: /\.Entity<\w|\bvoid Up\((?:(?!\bvoid )[^])*?\.(?:(?:Drop|Rename)(?:Table|Column)|Sql)\(/,
  apis: [modelBuilder, entityBuilder, propertyBuilder, relationshipBuilder, migrationBuilder],
  scan,
};
