// https://github.com/rails/jbuilder#readme. A template is run with a `json` that notes each key.
import { type Api, type Context, each } from "../../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../../code/adapter/views.ts";
import { baseName, folderOf, joinPath } from "../../../folder/paths.ts";
import type { Schema } from "../../../inventory/types.ts";
import { listOf, objectOf, type Property } from "../../shared/wire/compose.ts";
import { schemaOfScalar } from "../../shared/wire/scalars.ts";
import { Records, recordsIn, schemaByName, UNTYPED } from "./records.ts";

const MAX_PARTIALS = 200;

/** An object in the making, or the item of a list. */
interface Level {
  properties: Property[];
  isList?: boolean;
  more?: string;
}

interface Builder {
  level: Level;
  file: string;
  partials: number;
}

function schemaOf({ properties, isList, more }: Level): Schema {
  // Branches may set one key, as when one gives an object and the other `nil`.
  const typed = new Set(properties.filter(({ schema }) => schema.type).map(({ name }) => name));
  const told = properties.filter(({ name, schema }) => schema.type || !typed.has(name));
  const one = objectOf(told, more ?? (properties.length === 0 ? "its keys are not known" : undefined));
  return isList ? listOf(one) : one;
}

/** The path of a template, such as `teas/show`, below the folder of views in a project. */
export function templateOf(name: string, project: string, cx: Context): string | undefined {
  return /^[\w/]+$/.test(name) ? cx.files(project, `**/views/${name}.{json.jbuilder,jbuilder}`)[0] : undefined;
}

function run(self: Builder, file: string, cx: Context): void {
  const outer = self.file;
  self.file = file;
  cx.include(file, cx.handle(view, self));
  self.file = outer;
}

function addPartial(self: Builder, given: Operand, cx: Context): void {
  const name = given.word?.replace(/\.json(\.jbuilder)?$/, "").replace(/^\//, "") ?? "";
  const whole = name.includes("/") ? name : `${folderOf(self.file).split(/\bviews\//).at(-1)}/${name}`;
  const file = ++self.partials < MAX_PARTIALS &&
    templateOf(joinPath(folderOf(whole), `_${baseName(whole)}`), cx.projectOf(self.file), cx);
  if (file) run(self, file, cx);
  else self.level.more = "a partial was not found";
}

function addAttributes(self: Builder, record: Operand, names: Operand[], cx: Context): void {
  const records = new Records(cx, self.file);
  for (const name of names.flatMap(({ words }) => words)) {
    self.level.properties.push({
      name,
      schema: records.attribute(recordsIn(record.path)?.model, name),
      required: true,
    });
  }
}

/** What follows a key or `array!`: a block, a partial, or the attributes of a record or of each of several. */
function fill(self: Builder, call: Call, [given, ...rest]: Operand[], cx: Context): void {
  const block = call.at(-1);
  if (block.kind === "function") block.invoke([]);
  else if (call.at("partial").exists) addPartial(self, call.at("partial"), cx);
  else if (given) addAttributes(self, given, rest, cx);
}

function ofPlain(value: Operand, { file }: Builder, cx: Context): Schema {
  if (value.kind === "text") return { type: "string" };
  if (value.isListLiteral) return listOf(UNTYPED);
  const entries = value.path.length === 0 ? value.entries : [];
  if (entries.length > 0) {
    return objectOf(entries.map(([name]) => ({ name, schema: schemaByName(name), required: true })));
  }
  const scalar = value.flag ?? value.number;
  if (scalar !== undefined) return schemaOfScalar(scalar);
  return new Records(cx, file).attribute(recordsIn(value.path.slice(0, -1))?.model, value.name);
}

function addKey(self: Builder, name: string | undefined, call: Call, args: Operand[], cx: Context): void {
  const outer = self.level;
  if (name === undefined) return void (outer.more = "a key is computed");
  const [first] = args;
  const hasBlock = call.at(-1).kind === "function";
  if (first && args.length === 1 && !hasBlock && !call.at("partial").exists) {
    const schema = ofPlain(first, self, cx);
    return void outer.properties.push({
      name,
      schema: schema === UNTYPED ? schemaByName(name) : schema,
      required: true,
    });
  }
  const isList = hasBlock ? args.length > 1 : first !== undefined && recordsIn(first.path)?.isList;
  self.level = { properties: [], isList };
  fill(self, call, args, cx);
  outer.properties.push({ name, schema: schemaOf(self.level), required: true });
  self.level = outer;
}

const builder: Api<Builder> = {
  create: () => ({ level: { properties: [] }, file: "", partials: 0 }),
  methods: {
    ...each("extract! call", (self: Builder, call: Call, cx: Context) => {
      self.level.isList ||= call.at(-1).kind === "function";
      fill(self, call, call.positional, cx);
    }),
    "array!"(self, call, cx) {
      self.level.isList = true;
      fill(self, call, call.positional, cx);
    },
    "partial!"(self, call, cx) {
      self.level.isList ||= call.at("collection").exists;
      addPartial(self, call.at("partial", 0), cx);
    },
    "set!": (self, call, cx) => addKey(self, call.at(0).word, call, call.positional.slice(1), cx),
    "merge!": (self) => void (self.level.more = "a hash is merged into it"),
    ...each("cache! cache_if! cache_root!", (_: Builder, call: Call) => void call.at(-1).invoke([])),
    "*": (self, call, cx) => call.name.endsWith("!") ? undefined : addKey(self, call.name, call, call.positional, cx),
  },
};

/** What a template runs in. Its variables and helpers are unknown, so that none decides a branch. */
const view: Api<Builder> = {
  create: builder.create,
  fields: { json: (self, cx) => cx.handle(builder, self) },
  member: (_self, name, cx) => name.startsWith("@") ? cx.value() : undefined,
  methods: { "*": (_, __, cx) => cx.value() },
};

export function ofTemplate(file: string, cx: Context): Schema {
  const self = builder.create(cx);
  run(self, file, cx);
  return schemaOf(self.level);
}
