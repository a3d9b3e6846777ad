// The fluent API, which both a context and the snapshot of its migrations call.
import { type Api, type Context, each } from "../../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../../code/adapter/views.ts";
import { type Mapping, newMapping, type Property, type Relationship } from "./mapping.ts";

/** The properties that a selector such as `x => new { x.A }`, or a string, names. */
function selected(selector: Operand): string[] {
  if (selector.kind !== "function") return selector.words;
  return [...new Set(selector.declaration!.reads(0).flatMap(({ path }) => path.slice(0, 1)))];
}

/** The class that a call is about, in `<Blog>` or in `typeof(Blog)`. */
function classIn(call: Call): Declaration | undefined {
  const declaration = (call.typeArgs[0] ?? call.at(0)).declaration;
  return declaration?.kind === "class" ? declaration : undefined;
}

/** Gives a mapping's builder, after handing it to the callback that configures it. */
function build(mapping: Mapping, callback: Operand, cx: Context): Operand {
  const builder = cx.handle(entityBuilder, mapping);
  if (callback.kind === "function") callback.invoke([builder]);
  return builder;
}

export const propertyBuilder: Api<Property> = {
  create: () => ({}),
  methods: {
    HasColumnName: (self, call) => void (self.column = call.at(0).word),
    IsRequired: (self, call) => void (self.nullable = call.at(0).flag === false),
  },
};

function addProperty(self: Mapping, call: Call, cx: Context): Operand {
  const [name = "?"] = selected(call.at(-1));
  if (!self.properties.has(name)) self.properties.set(name, { type: call.typeArgs[0] });
  return cx.handle(propertyBuilder, self.properties.get(name)!);
}

/** A snapshot names the owned type before the navigation, and a complex type after it. */
function addOwned(self: Mapping, call: Call, cx: Context): Operand | undefined {
  const [name = "?"] = selected(call.at(call.name !== "ComplexProperty" && call.at(1).word ? 1 : 0));
  const owned = self.owned.get(name) ?? { ...newMapping(), name: call.at(0).word ?? "" };
  self.owned.set(name, Object.assign(owned, { isCollection: call.name === "OwnsMany" }));
  const hasCallback = call.positional.length > 1 && call.at(-1).kind === "function";
  const builder = build(owned, hasCallback ? call.at(-1) : cx.value(), cx);
  return hasCallback ? undefined : builder;
}

/** Without a type argument, a string is the target's name if it is qualified or another argument follows. */
function addRelationship(self: Mapping, call: Call, cx: Context): Operand {
  const first = call.typeArgs.length === 0 ? call.at(0).word : undefined;
  const targetName = call.positional.length > 1 || first?.includes(".") ? first : undefined;
  const relationship = {
    target: classIn(call) ?? targetName,
    near: { navigation: selected(call.at(targetName ? 1 : 0))[0], isMany: call.name === "HasMany" },
  };
  self.relationships.push(relationship);
  return cx.handle(relationshipBuilder, relationship);
}

/** The join entity has an optional name, then a callback for each side, then one for itself. */
function addJoin(self: Relationship, call: Call, cx: Context): Operand {
  const join = self.join = newMapping(classIn(call));
  join.name ||= call.at(0).word ?? "";
  for (const callback of call.positional) build(join, callback, cx);
  return cx.handle(entityBuilder, join);
}

export const relationshipBuilder: Api<Relationship> = {
  create: () => ({ near: { isMany: false } }),
  methods: {
    ...each("WithOne WithMany", (self: Relationship, call: Call) => {
      self.far = { navigation: selected(call.at(0))[0], isMany: call.name === "WithMany" };
    }),
    HasForeignKey(self, call) {
      // Between two references, the dependent end is named first.
      const namesDependent = !self.near.isMany && !self.far?.isMany && call.typeArgs.length === 0;
      self.dependent = classIn(call) ?? (namesDependent ? call.at(0).word : undefined);
      self.foreignKey = call.positional.slice(namesDependent ? 1 : 0).flatMap(selected);
    },
    UsingEntity: addJoin,
  },
};

export const entityBuilder: Api<Mapping> = {
  create: () => newMapping(),
  methods: {
    ToTable(self, call) {
      if (call.at(0).kind === "absent") self.hasNoTable = true;
      self.table = call.at("name", 0).word ?? self.table;
    },
    ToView(self, call) {
      self.view = call.at(0).word;
      self.hasNoTable = !self.view;
    },
    ...each("ToSqlQuery ToFunction", (self: Mapping) => void (self.hasNoTable = true)),
    ToJson: (self, call) => void (self.json = { column: call.at(0).word }),
    Ignore: (self, call) => void self.ignored.push(...selected(call.at(0))),
    HasKey: (self, call) => void (self.keys = call.positional.flatMap(selected)),
    HasBaseType: (self, call) => void (self.baseName = call.at(0).word),
    HasDiscriminator: (self, call) => void (self.discriminator = selected(call.at(0))[0]),
    UseTptMappingStrategy: (self) => void (self.strategy = "table-per-type"),
    UseTpcMappingStrategy: (self) => void (self.strategy = "table-per-class"),
    ...each("Property PrimitiveCollection IndexerProperty", addProperty),
    ...each("OwnsOne OwnsMany ComplexProperty", addOwned),
    ...each("HasOne HasMany", addRelationship),
    WithOwner(self, _call, cx) {
      self.ownership = { near: { isMany: false }, far: { isMany: true } };
      return cx.handle(relationshipBuilder, self.ownership);
    },
    ...each("HasIndex HasData Navigation", (_self: Mapping, _call: Call, cx: Context) => cx.value()),
  },
};

/** Gathers a mapping for each call, so one class may have several. */
export const modelBuilder: Api<Mapping[]> = {
  types: ["ModelBuilder"],
  create: () => [],
  methods: {
    ...each("Entity SharedTypeEntity", (self: Mapping[], call: Call, cx: Context) => {
      const mapping = { ...newMapping(classIn(call)), site: call.site };
      mapping.name ||= call.typeArgs[0]?.name ?? call.at(0).word ?? "";
      self.push(mapping);
      return build(mapping, call.at(-1), cx);
    }),
    Ignore: (self, call) => void self.push({ ...newMapping(classIn(call)), isIgnored: true }),
  },
};
