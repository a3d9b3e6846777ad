// Libraries that hold an application's settings. A prefix or a queue's name often has its only value in their defaults.
import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { joinPath } from "../../folder/paths.ts";
import type { Data } from "../../formats/data.ts";
import { defaultOf } from "./operands.ts";

const MAX_DEPTH = 8;

/** A deployment may override any setting, so a default decides no branch. */
function setting(variable: string, fallback: Operand | undefined, cx: Context): Operand {
  return cx.value({ text: [{ variable, fallback: fallback?.kind === "text" ? fallback.texts[0] : undefined }] });
}

function objectOf(entries: [string, Operand][], change: (value: Operand, key: string) => Operand, cx: Context) {
  return cx.value(new Map(entries.map(([key, value]) => [key, change(value, key)])));
}

/** The variables of a schema of Zod or Joi. Those that it transforms are not known. */
function validatedVariables(shapes: Operand[], cx: Context): Operand {
  return objectOf(shapes.flatMap(({ entries }) => entries), ({ chain }, name) => {
    if (chain.some((step) => /^(transform|pipe|preprocess|custom)$/.test(step.name))) return cx.value();
    return setting(name, chain.findLast((step) => step.name === "default")?.at(0), cx);
  }, cx);
}

/** What a schema makes of the environment, or nothing where it is given something else. */
function parsedEnvironment(call: Call, cx: Context): Operand | undefined {
  if (call.at(0).path.at(-1) !== "env") return undefined;
  const shapes = call.receiver.chain.filter(({ name }) => /^(object|extend|keys)$/.test(name)).map((it) => it.at(0));
  const variables = validatedVariables(shapes, cx);
  const key = { safeParse: "data", validate: "value" }[call.name];
  return key ? cx.value(new Map([[key, variables], ["success", cx.value()], ["error", cx.value()]])) : variables;
}

function below(tree: Operand, key: string): Operand {
  return key.split(".").reduce((part, name) => part.get(name), tree);
}

/** https://github.com/mozilla/node-convict/tree/master/packages/convict#the-schema */
function convictSettings(schema: Operand, key: string, cx: Context, depth = 0): Operand {
  if (schema.kind !== "object" || depth > MAX_DEPTH) return setting(key, schema, cx);
  if (schema.get("default").exists) return setting(schema.get("env").word ?? key, schema.get("default"), cx);
  return objectOf(schema.entries, (part, name) => convictSettings(part, dotted(key, name), cx, depth + 1), cx);
}

function dotted(key: string, name: string): string {
  return key ? `${key}.${name}` : name;
}

function settingsIn(tree: Operand, key: string, cx: Context, depth = 0): Operand {
  if (tree.kind !== "object" || depth > MAX_DEPTH) return setting(key, tree, cx);
  return objectOf(tree.entries, (part, name) => settingsIn(part, dotted(key, name), cx, depth + 1), cx);
}

function valueOfData(data: Data, cx: Context, depth = 0): Operand {
  if (data.text !== undefined) return cx.value(data.text);
  if (data.entries.length === 0 || depth > MAX_DEPTH) return cx.value();
  return cx.value(new Map(data.entries.map(([key, part]) => [key, valueOfData(part, cx, depth + 1)])));
}

/** https://github.com/node-config/node-config/wiki/Configuration-Files */
function nodeConfigSetting(key: string | undefined, cx: Context): Operand | undefined {
  const [file] = cx.files(joinPath(cx.projectOf(cx.file), "config"), "default.{json,yaml,yml,js,cjs,mjs,ts}");
  if (!file || !key) return undefined;
  const found = /s$/.test(file)
    ? below(defaultOf(cx.exportsOf(file)), key)
    : valueOfData(cx.data(file).get(...key.split(".")), cx);
  return found.kind === "text" || found.kind === "object" ? settingsIn(found, key, cx) : undefined;
}

export const settingsLibraries: Adapter = {
  name: "Defaults of settings: config, convict, envalid, Joi, T3 Env and Zod",
  docs: "https://github.com/node-config/node-config/wiki",
  finds: ["endpoints", "events"],
  packages: /^(config|convict|envalid|(@hapi\/)?joi|@t3-oss\/env-\w+|zod)$/,
  rules: [
    rule(/^(zod|(@hapi\/)?joi)\b/, "parse safeParse validate", parsedEnvironment),
    rule(
      /^@t3-oss\/env-/,
      "createEnv",
      (call, cx) => validatedVariables(["server", "client", "shared"].map((side) => call.at(side)), cx),
    ),
    rule(
      /^envalid\./,
      "cleanEnv",
      (call, cx) => objectOf(call.at(1).entries, (spec, name) => setting(name, spec.call?.at("default"), cx), cx),
    ),
    rule(/^convict\(\)/, "get getProperties", (call, cx) => {
      const [schema, key] = [call.receiver.chain[0]?.at(0), call.at(0).word];
      if (!schema || (call.name === "get" && !key)) return undefined;
      return convictSettings(key ? below(schema, key) : schema, key ?? "", cx);
    }),
    rule(/^config\.get$/, "get", (call, cx) => nodeConfigSetting(call.at(0).word, cx)),
  ],
};
