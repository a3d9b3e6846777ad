// Libraries that build a GraphQL schema with calls. Only the fields of the root types are endpoints.
import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { fieldContract } from "./contracts/graphql_fields.ts";
import { GRAPHQL_CONTEXT } from "./security/middleware.ts";

const ROOT = /query|mutation|subscription/i;
const ROOT_CALL = /\b(?:query|mutation|subscription|relayMutation)(?:Type|Fields?)\(/;

const rootIn = (name: string | undefined) => ROOT.exec(name ?? "")?.[0].toUpperCase();
const forEachRoot = (suffix: string) => ["query", "mutation", "subscription"].map((root) => root + suffix).join(" ");

function addField(
  method: string,
  name: string | undefined,
  options: Operand,
  { site, name: maker }: Pick<Call, "site" | "name">,
  cx: Context,
): void {
  if (name === undefined) return cx.gap("computed routes", "The name of this GraphQL field is not known", site);
  const [handler, description] = [options.get("resolve").declaration, options.get("description").word];
  cx.graphqlField({ ...fieldContract(options, maker), method, name, site, handler, description });
}

const POTHOS = /^@pothos\/core\(\)\./;

/** What a callback makes with a field builder. */
const built = (callback: Operand, cx: Context) => callback.invoke([cx.library("@pothos/core.FieldBuilder()")]);
const optionsOf = (field: Operand) => field.call?.at(0) ?? field;

function addPothosFields(call: Call, callback: Operand, cx: Context): void {
  if (!callback.exists) return;
  const fields = built(callback, cx);
  if (fields.kind !== "object") cx.gap("computed routes", "These GraphQL fields are not known", call.site);
  for (const [name, field] of fields.entries) addField(rootIn(call.name)!, name, optionsOf(field), field, cx);
}

export const pothos: Adapter = {
  name: "Pothos",
  docs: "https://pothos-graphql.dev/docs/guide/queries-mutations-and-subscriptions",
  finds: ["endpoints"],
  security: GRAPHQL_CONTEXT,
  packages: /^@pothos\/core$/,
  triggers: ROOT_CALL,
  rules: [
    rule(POTHOS, forEachRoot("Type"), (call, cx) => addPothosFields(call, call.at("fields"), cx)),
    rule(POTHOS, forEachRoot("Fields"), (call, cx) => addPothosFields(call, call.at(0), cx)),
    rule(POTHOS, `${forEachRoot("Field")} relayMutationField`, (call, cx) => {
      const field = call.at(1).kind === "function" ? built(call.at(1), cx) : undefined;
      const options = field ? optionsOf(field) : call.at(2);
      addField(rootIn(call.name)!, call.at(0).word, options, { site: call.site, name: field?.name ?? "" }, cx);
    }),
  ],
};

/** The `t` of a root type's definition. Each of its methods adds a field. */
const definitionBlock: Api<string> = {
  create: () => "QUERY",
  fields: each("nonNull nullable list crud", (root: string, cx: Context): Operand => cx.handle(definitionBlock, root)),
  methods: {
    implements() {},
    "*": (root, call, cx) => addField(root, call.at("name", 0).word, call.at(-1), call, cx),
  },
};

function define(root: string | undefined, definition: Operand, cx: Context): void {
  if (root) definition.invoke([cx.handle(definitionBlock, root)]);
}

export const nexus: Adapter = {
  name: "Nexus",
  docs: "https://nexusjs.org/docs/api/query-field",
  finds: ["endpoints"],
  security: GRAPHQL_CONTEXT,
  packages: /^nexus$/,
  triggers: new RegExp(`${ROOT_CALL.source}|\\b(?:type|name): ["'](?:Query|Mutation|Subscription)["']`),
  apis: [definitionBlock],
  rules: [
    rule(/^nexus\./, forEachRoot("Type"), (call, cx) => define(rootIn(call.name), call.at("definition"), cx)),
    rule(/^nexus\./, "extendType objectType", (call, cx) => {
      const name = call.at("type", "name").word;
      if (rootIn(name) === name?.toUpperCase()) define(rootIn(name), call.at("definition"), cx);
    }),
    rule(/^nexus\./, forEachRoot("Field"), (call, cx) => {
      if (call.at(0).kind === "function") define(rootIn(call.name), call.at(0), cx);
      else addField(rootIn(call.name)!, call.at(0).word, call.at(1), call, cx);
    }),
  ],
};
