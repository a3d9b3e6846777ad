// https://marshmallow.readthedocs.io/en/stable/marshmallow.fields.html, with marshmallow-sqlalchemy's automatic schemas.
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import {
  bounded,
  enumOf,
  listOf,
  mapOf,
  nullable,
  objectOf,
  propertiesOf,
  type Property,
  withDefault,
} from "../../shared/wire/compose.ts";
import { described, type Wire } from "../../shared/wire/wire.ts";
import { libraryBases, libraryOrigins } from "../libraries.ts";
import { withoutAbsent } from "./hints.ts";
import { camelized } from "./names.ts";
import { choicesIn, kindsOf, schemaOfKind } from "./plain.ts";

const MAX_NESTING = 8;
const LIBRARIES = /^\W{0,3}(flask_|)(marshmallow|apiflask|webargs)/;

export function isMarshmallow(type: Declaration | undefined): type is Declaration & { kind: "class" } {
  return type?.kind === "class" &&
    libraryBases(type).some(({ name, origin }) =>
      name.endsWith("Schema") && (LIBRARIES.test(origin) || name.startsWith("SQLAlchemy"))
    );
}

/** A schema's class, an object of it, a dictionary of fields, a function that gives one, or its name. */
export function ofMarshmallow(given: Operand, wire: Wire, depth = 0): Schema | undefined {
  const { declaration, call, word, site } = given;
  if (depth > MAX_NESTING) return undefined;
  if (given.kind === "function") return ofMarshmallow(given.invoke(), wire, depth + 1);
  const type = word
    ? wire.cx.programIn(wire.cx.projectOf(site.file)).classesNamed(word.split(".").at(-1)!)[0]
    : declaration;
  if (isMarshmallow(type)) {
    const key = `marshmallow ${type.asType.id}`;
    const name = type.name.replace(/(?<=.)Schema$/, "");
    const schema = wire.cx.schemas.named({ key, name, site: type.site }, () => described(contentOf(type, wire), type));
    return call ? narrowed(schema, call, wire) : schema;
  }
  const fields = (call?.name === "from_dict" ? call.at(0) : given).entries.flatMap(([name, it]) =>
    ofField(name, it, undefined, wire, depth + 1)
  );
  return fields.length > 0 ? objectOf(fields) : undefined;
}

/** A schema under the arguments `only`, `exclude`, `partial` and `many`. */
function narrowed(schema: Schema, call: Args, wire: Wire): Schema {
  const [only, excluded, isPartial] = [call.at("only").words, call.at("exclude").words, call.at("partial").flag];
  const isKept = ({ name }: Property) =>
    (only.length === 0 || only.some((it) => it.split(".")[0] === name)) && !excluded.includes(name);
  const kept = only.length + excluded.length > 0 || isPartial
    ? propertiesOf(wire.contentOf(schema)).filter(isKept)
    : [];
  const one = kept.length > 0 ? objectOf(kept.map((it) => ({ ...it, required: it.required && !isPartial }))) : schema;
  return call.at("many").flag ? listOf(one) : one;
}

function ofFieldClass(field: Operand, owner: Declaration | undefined, wire: Wire, depth: number): Schema {
  const [kinds, { call }] = [kindsOf(field), field];
  const unknown = unknownSchema(`${field.name} does not say its type`);
  const inner = (it: Operand) => depth < MAX_NESTING && it.exists ? ofFieldClass(it, owner, wire, depth + 1) : unknown;
  if (call && kinds.includes("Nested")) {
    const given = call.at("nested", 0);
    return narrowed(
      ofMarshmallow(given.word === "self" && owner ? owner.value : given, wire, depth + 1) ?? unknown,
      call,
      wire,
    );
  }
  if (call && kinds.some((it) => it.endsWith("List"))) return listOf(inner(call.at("cls_or_instance", 0)));
  if (call?.at("values").exists) return mapOf(inner(call.at("values")));
  const cases = kinds.includes("Enum") ? call?.at("enum", 0) : undefined;
  if (cases && call!.at("by_value").exists) return choicesIn(cases) ?? unknown;
  if (cases?.declaration) return enumOf(cases.declaration.fields.map(({ name }) => name));
  const method = kinds.includes("Method") ? owner?.member(call?.at("serialize", 0).word ?? "") : undefined;
  if (method?.type.exists) return wire.ofType(method.resolvedType);
  return kinds.includes("Decimal") ? { type: "number" } : kinds.map(schemaOfKind).find(Boolean) ?? unknown;
}

function validated(schema: Schema, rule: Args): Schema {
  const { name } = rule;
  if (name === "OneOf") return { ...schema, ...choicesIn(rule.at("choices", 0)) };
  if (name === "Regexp") return withoutAbsent({ ...schema, pattern: rule.at("regex", 0).word });
  if (name !== "Length" && name !== "Range") return schema;
  return bounded(schema, rule.at("min", "equal", 0).number, rule.at("max", "equal", 1).number);
}

function ofField(name: string, field: Operand, owner: Declaration | undefined, wire: Wire, depth = 0): Property[] {
  const { call } = field;
  const origins = libraryOrigins(field);
  if (!call || !origins.some((it) => LIBRARIES.test(it))) return [];
  const own = call.name === "auto_field" ? columnsOf(owner, wire).find((it) => it.name === name) : undefined;
  const rules = call.at("validate").items.flatMap((it) => it.call ?? []);
  const checked = rules.reduce(validated, own?.schema ?? ofFieldClass(field, owner, wire, depth));
  const fallback = call.at("load_default", "missing");
  const isNullable = call.at("allow_none").flag ?? (fallback.exists && fallback.kind === "absent");
  const isComputed = kindsOf(field).some((it) => it === "Method" || it === "Function") &&
    !call.at("deserialize", 1).exists;
  const notes = withoutAbsent({
    readOnly: call.at("dump_only").flag || isComputed || undefined,
    writeOnly: call.at("load_only").flag || undefined,
    description: call.at("metadata").get("description").word ?? call.at("description").word,
  });
  const schema = { ...withDefault(isNullable ? nullable(checked) : checked, fallback), ...notes };
  return [{
    name: call.at("data_key").word ?? name,
    schema,
    required: call.at("required").flag ?? own?.required ?? false,
  }];
}

/** The columns of the SQLAlchemy model in a schema's `Meta`. */
function columnsOf(type: Declaration | undefined, wire: Wire): (Property & { isForeignKey: boolean })[] {
  return type?.member("Meta")?.value.get("model").declaration?.fields.flatMap((field) => {
    const { call } = field.value;
    if (call?.name !== "Column" && call?.name !== "mapped_column") return [];
    const own = call.positional.flatMap(kindsOf).map((it) => schemaOfKind(it.replace("Numeric", "Number"))).find(
      Boolean,
    );
    const schema = own ?? wire.ofType(field.resolvedType);
    const isGiven = call.at("primary_key", "default", "server_default").exists;
    const isForeignKey = call.positional.some(({ name }) => name === "ForeignKey");
    return { name: field.name, schema, required: call.at("nullable").flag === false && !isGiven, isForeignKey };
  }) ?? [];
}

function contentOf(type: Declaration, wire: Wire): Schema {
  const meta = type.member("Meta")?.value ?? wire.cx.value();
  const listed = (key: string) => meta.get(key).words;
  const isAutomatic = type.base("SQLAlchemyAutoSchema", "ModelSchema") !== undefined;
  const columns = isAutomatic
    ? columnsOf(type, wire).filter((it) => !it.isForeignKey || meta.get("include_fk").flag)
    : [];
  const named = [...listed("fields"), ...listed("additional")].map((name) => ({
    name,
    schema: unknownSchema("its type is not declared"),
    required: false,
  }));
  const isKept = (name: string) =>
    !listed("exclude").includes(name) && (!meta.get("fields").exists || listed("fields").includes(name));
  const declared = type.fields.filter(({ name }) => isKept(name));
  const implied = [...named, ...columns].filter(({ name }) => isKept(name) && !type.member(name));
  const rename = type.member("on_bind_field")?.uses("*camel* *Camel*") ? camelized : (name: string) => name;
  const properties = [...implied, ...declared.flatMap(({ name, value }) => ofField(name, value, type, wire))].map(
    (it) => {
      const access = {
        ...listed("dump_only").includes(it.name) && { readOnly: true },
        ...listed("load_only").includes(it.name) && { writeOnly: true },
      };
      return { name: rename(it.name), schema: { ...it.schema, ...access }, required: it.required };
    },
  );
  return objectOf(properties, isAutomatic && columns.length === 0 ? "its model is not in the scanned code" : undefined);
}
