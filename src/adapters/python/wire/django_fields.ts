// The fields of a Django model, as the serializers that derive theirs from it see them.
// https://www.django-rest-framework.org/api-guide/serializers/#modelserializer
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { memoized } from "../../../inventory/memoized.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { INTEGER } from "../../shared/wire/classes.ts";
import { bounded, listOf, nullable, type Property, withDefault } from "../../shared/wire/compose.ts";
import { djangoSetting } from "../django_settings.ts";
import { libraryBases } from "../libraries.ts";
import { choicesIn, kindsOf, schemaOfKind, text } from "./plain.ts";

const RELATION = /ForeignKey$|^(OneToOne|ManyToMany|ParentalKey)$|ManyToMany$/;
const MAX_KEY_HOPS = 4;

const optional = (schema: Schema, names: string) => names.split(" ").map((name) => ({ name, schema, required: false }));
const BASE_USER = [
  { name: "password", schema: text(), required: true },
  ...optional(nullable(text("date-time")), "last_login"),
];
const PERMISSIONS = [
  ...optional({ type: "boolean" }, "is_superuser"),
  ...optional(listOf(INTEGER), "groups user_permissions"),
];
const USER = [
  ...BASE_USER,
  ...PERMISSIONS,
  { name: "username", schema: text(), required: true },
  ...optional(text(), "first_name last_name"),
  ...optional(text("email"), "email"),
  ...optional({ type: "boolean" }, "is_staff is_active"),
  ...optional(text("date-time"), "date_joined"),
];
const LIBRARY_MODELS = new Map<string, Property[]>(Object.entries({
  AbstractBaseUser: BASE_USER,
  PermissionsMixin: PERMISSIONS,
  AbstractUser: USER,
  TimeStampedModel: optional({ ...text("date-time"), readOnly: true }, "created modified"),
}));
const AUTO_KEY: Property = { name: "id", schema: { ...INTEGER, readOnly: true }, required: true };

/** The fields of Django's own `User`. */
export const USER_PROPERTIES: Property[] = [AUTO_KEY, ...USER];

export interface ModelField extends Property {
  isRelation?: boolean;
}

/** The classes of each name among a project's models. */
const modelsIn = remembered((project, cx) => {
  const code = cx.programIn(project).within((it) => it.includes("model"));
  return memoized((name) => code.classesNamed(name));
});

/** A model as a class, as `"app.Model"`, or as the project's model of users. */
export function modelIn(given: Operand | undefined, cx: Context): Declaration | undefined {
  if (!given || given.declaration) return given?.declaration;
  const { file } = given.site;
  const label = given.word ??
    (given.is("get_user_model") ? djangoSetting("AUTH_USER_MODEL", cx, file)?.word : undefined);
  const [name, app] = label?.split(".").reverse() ?? [];
  const named = name ? modelsIn(cx.projectOf(file), cx)(name) : [];
  return named.find(({ site }) => app ? `/${site.file}`.includes(`/${app}/`) : site.file === file) ?? named[0];
}

export function relatedModel(field: Declaration | undefined, cx: Context): Declaration | undefined {
  const given = field?.value.call?.at("to", 0);
  return given?.word === "self" ? field!.owner : modelIn(given, cx);
}

/** The schema of a model's primary key. That of a library's model is taken for Django's default. */
export function keyOf(model: Declaration | undefined, cx: Context, hops = 0): Schema {
  const key = model?.fields.find(({ value }) => value.call?.at("primary_key").flag);
  if (!key || hops > MAX_KEY_HOPS) return INTEGER;
  const kinds = kindsOf(key.value);
  return kinds.some((it) => RELATION.test(it))
    ? keyOf(relatedModel(key, cx), cx, hops + 1)
    : kinds.map(schemaOfKind).find(Boolean) ?? INTEGER;
}

/** The least and the most that a field's options and validators allow. */
export function limited(schema: Schema, call: Args): Schema {
  const validators = call.at("validators").items.flatMap((it) => it.call ?? []);
  const validatorOf = (end: string) =>
    validators.find(({ name }) => name === `${end}ValueValidator` || name === `${end}LengthValidator`);
  const limit = (end: string) =>
    call.at(`${end.toLowerCase()}_length`, `${end.toLowerCase()}_value`).number ??
      validatorOf(end)?.at(0, "limit_value").number;
  const takesBounds = schema.type && !schema.enum && schema.format !== "binary" && schema.format !== "decimal";
  return takesBounds ? bounded(schema, limit("Min"), limit("Max")) : schema;
}

/** The enum behind `choices=Size.choices`, which the evaluator does not know as a list. */
export function choicesOf(call: Args, ...where: (string | number)[]): Schema | undefined {
  const given = call.at(...where);
  return choicesIn(given) ?? (given.holder?.declaration ? choicesIn(given.holder) : undefined);
}

export function modelField(field: Declaration, cx: Context): ModelField | undefined {
  const { name, value } = field;
  const { call } = value;
  const kinds = call ? kindsOf(value) : [];
  const isRelation = kinds.some((it) => RELATION.test(it) && it !== "GenericForeignKey");
  if (!call || (!isRelation && !call.name.endsWith("Field") && !kinds.some(schemaOfKind))) return undefined;
  const is = (option: string) => call.at(option).flag === true;
  const own = isRelation
    ? keyOf(relatedModel(field, cx), cx)
    : choicesOf(call, "choices") ?? kinds.map(schemaOfKind).find(Boolean);
  const whole = kinds.some((it) => it.endsWith("ManyToMany"))
    ? listOf(own!)
    : own ?? unknownSchema(`${call.name} is not known`);
  const schema = withDefault(limited(whole, call), call.at("default"));
  const isReadOnly = kinds.some((it) => it.endsWith("Auto")) || call.at("editable").flag === false || is("auto_now") ||
    is("auto_now_add");
  return {
    name,
    schema: { ...is("null") ? nullable(schema) : schema, ...isReadOnly && { readOnly: true } },
    required: isReadOnly || !(is("null") || is("blank") || call.at("default").exists),
    isRelation,
  };
}

/** All fields of a model, with the key that Django adds. */
export function modelProperties(model: Declaration, cx: Context): ModelField[] {
  const hasKey = model.fields.some(({ value }) => value.call?.at("primary_key").flag);
  return [
    ...hasKey ? [] : [AUTO_KEY],
    ...libraryBases(model).flatMap(({ name }) => LIBRARY_MODELS.get(name) ?? []).filter(({ name }) =>
      !model.member(name)
    ),
    ...model.fields.flatMap((it) => modelField(it, cx) ?? []),
  ];
}

/** The model that a chain such as `Tea.objects.all()` starts at. */
export function modelOfQuery(query: Operand | undefined): Declaration | undefined {
  let part = query;
  while (part?.holder) part = part.holder;
  return part?.declaration;
}
