import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { plural } from "../../formats/inflection.ts";
import type { Evidence } from "../../inventory/types.ts";
import { addEntity, type Mapped, whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { remembered } from "../shared/remembered.ts";
import { mongooseEffects } from "./mongoose_effects.ts";

/** Mongoose has its own words without a plural. They count only as a whole name. */
const UNCOUNTABLE =
  /^(advice|cooperation|deer|digestion|energy|equipment|excretion|expertise|fish|health|information|justice|labour|machinery|media|money|moose|paper|pollution|rain|rice|sewage|sheep|status)$/;
/** Where its rules differ from the common ones. They see only a name's end, in lower case. */
const PLURAL_ENDINGS: [ending: RegExp, replacement: string][] = [
  [/[^a-z]$/, "$&"],
  [/(?<!hu)man$/, "men"],
  [/person$/, "people"],
  [/child$/, "children"],
  [/(ix|ex|potato)$/, "$1es"],
  [/[ti]a$/, "$&s"],
];

interface Schema {
  mapped: Mapped;
  hasPlugin?: boolean;
  options: Map<string, Operand>;
}

/** What a project gives to `mongoose.pluralize`: a function of its own, or null for none. */
const pluralizerOf = remembered((project: string, cx) =>
  cx.programIn(project).callsOf("mongoose::pluralize").map((it) => it.at(0)).findLast(({ exists }) => exists)
);

function collectionOf(model: string, cx: Context): string {
  const own = pluralizerOf(cx.projectOf(cx.file), cx);
  if (own?.kind === "absent") return model;
  const given = own?.invoke([cx.value(model)]).word;
  if (own && !given) cx.gap("computed tables", "How this function names collections is not known", own.site);
  return given ?? pluralOf(model);
}

function pluralOf(model: string): string {
  const name = model.toLowerCase();
  const ending = PLURAL_ENDINGS.find(([pattern]) => pattern.test(name));
  return UNCOUNTABLE.test(name) ? name : ending ? name.replace(...ending) : plural(name);
}

function mapPath(name: string, definition: Operand, declaredType?: string): Mapped {
  const inner = definition.get("type").exists ? definition.get("type") : definition;
  const isList = inner.kind === "list";
  const item = isList ? inner.elements[0] ?? inner : inner;
  const reference = [definition.get("ref"), item.get("ref")].find(({ exists }) => exists);
  const target = reference && (reference.word ?? reference.name);
  const itemName = item.get("type").name || (item.kind === "object" ? "" : item.name);
  const column = {
    name,
    type: itemName ? itemName + (isList ? "[]" : "") : declaredType ?? (isList ? "Array" : "Object"),
    unique: whenTrue(definition.get("unique").flag),
    nullable: !definition.get("required").elements[0]?.flag,
    references: target,
  };
  return target ? [column, { name, kind: isList ? "one-to-many" : "many-to-one", target }] : [column];
}

/** A schema is defined by objects of paths, or by other schemas. */
function mapPaths(definition: Operand): Mapped {
  return definition.items.flatMap((it) =>
    it.states(schema)[0]?.mapped ?? it.entries.flatMap(([name, path]) => mapPath(name, path))
  );
}

export const schema: Api<Schema> = {
  madeBy: ["mongoose.Schema"],
  create: (_cx, call) => ({ mapped: call ? mapPaths(call.at(0)) : [], options: new Map(call?.at(1).entries) }),
  methods: {
    add: (self, call) => void self.mapped.push(...mapPaths(call.at(0))),
    set: (self, call) => void self.options.set(call.at(0).word ?? "", call.at(1)),
    clone: (self, _call, cx) => cx.handle(schema, { mapped: [...self.mapped], options: new Map(self.options) }),
    plugin(self, call) {
      self.hasPlugin = true;
      void call.at(0).invoke([call.receiver, call.at(1)]).kind;
    },
  },
};

/** The schema of a class whose fields have a decorator of some name. */
function schemaOfClass(type: Declaration | undefined, decorator: string, options: Operand | undefined): Schema {
  const mapped = type?.fields.flatMap((field) =>
    field.annotated(decorator).flatMap((it) => mapPath(field.name, it.at(0), typeName(field.type)))
  );
  return { mapped: mapped ?? [], options: new Map(options?.entries) };
}

/** The names of the paths that the option `timestamps` adds. */
export function timestampsOf({ options }: Schema, cx: Context): string[] {
  const stamps = options.get("timestamps") ?? cx.value();
  const added = stamps.flag || stamps.kind === "object" ? ["createdAt", "updatedAt"] : [];
  return added.filter((it) => stamps.get(it).flag !== false).map((it) => stamps.get(it).word ?? it);
}

function addModel(name: string, site: Evidence, state: Schema, cx: Context, collection?: string): void {
  const { mapped, options } = state;
  addEntity({ name, site, doc: undefined }, collection ?? options.get("collection")?.word ?? collectionOf(name, cx), [
    { name: "_id", type: "ObjectId", ...mapped.find((it) => it.name === "_id"), primaryKey: true, nullable: false },
    ...mapped,
    ...timestampsOf(state, cx).map((name) => ({ name, type: "Date" })),
  ], cx);
}

function register(call: Call, cx: Context): void {
  const states = call.at(1).states(schema);
  for (const state of states) addModel(call.at(0).word ?? call.at(0).name, call.site, state, cx, call.at(2).word);
  if (states.length === 0 && call.at(1).exists && call.at(0).word && call.receiver.origin?.startsWith("mongoose")) {
    cx.gap("computed tables", `The schema of the model ${call.at(0).word} is not known`, call.site);
  }
}

/** A discriminator shares its base's collection and paths, and adds a path that tells the two apart. */
function registerDiscriminator(call: Call, cx: Context): void {
  const made = call.receiver.chain.findLast(({ name }) => name === "model");
  const [base, own] = [made?.at(1).states(schema)[0], call.at(1).states(schema)[0]];
  if (!made || !base || !own) return;
  const key = { name: base.options.get("discriminatorKey")?.word ?? "__t", type: "String" };
  const collection = made.at(2).word ?? base.options.get("collection")?.word ?? collectionOf(made.at(0).word ?? "", cx);
  addModel(call.at(0).word ?? "", call.site, { ...base, mapped: [...base.mapped, ...own.mapped, key] }, cx, collection);
}

// https://docs.nestjs.com/techniques/mongodb
function registerInNest(call: Call, cx: Context): void {
  for (const entry of call.at(0).items) {
    const given = entry.get("schema").exists ? entry.get("schema") : entry.get("useFactory").invoke();
    for (const state of given.states(schema)) {
      addModel(entry.get("name").word ?? "", given.call?.site ?? call.site, state, cx, entry.get("collection").word);
    }
  }
}

// https://typegoose.github.io/typegoose/docs/api/functions/get-model-for-class
function registerClass(call: Call, cx: Context): void {
  const type = call.at(0).declaration;
  if (!type) return;
  const given = [call.at(1), ...type.inherited("modelOptions", "ModelOptions").map((it) => it.at(0))];
  const options = given.map((it) => it.get("schemaOptions")).find(({ exists }) => exists);
  addModel(type.name, type.site, schemaOfClass(type, "prop", options), cx);
}

export const mongoose: Adapter = {
  name: "Mongoose",
  docs: "https://mongoosejs.com/docs/guide.html",
  finds: ["models"],
  effects: mongooseEffects,
  packages: /^(mongoose|@typegoose\/typegoose)$/,
  imports: /["'](@nestjs\/)?mongoose["']/,
  triggers:
    /\b(?:model|discriminator)(?:<[^()]{0,200}>)?\([^()]{1,80},|\bMongooseModule\.forFeature|\bgetModelForClass\(/,
  apis: [schema],
  rules: [
    rule(/^mongoose|^\?/, "model", register),
    rule(/^mongoose/, "discriminator", registerDiscriminator),
    rule(/^@nestjs\/mongoose/, "forFeature forFeatureAsync", registerInNest),
    rule(/^@nestjs\/mongoose/, "createForClass", (call, cx) => {
      const type = call.at(0).declaration;
      return cx.handle(schema, schemaOfClass(type, "Prop", type?.annotation("Schema")?.at(0)));
    }),
    rule(/^@typegoose/, "getModelForClass", registerClass),
  ],
  // Nest registers schemas in the decorators of its modules, which nothing else runs.
  scan(program) {
    for (const module of program.classesUsing("MongooseModule::forFeature*")) {
      void module.annotation("Module")?.at("imports").exists;
    }
  },
};
