import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Args, Declaration } from "../../code/adapter/views.ts";
import { isBuiltOn } from "./classes.ts";
import { fieldName, graphqlContract } from "./contracts/graphql.ts";

const ROOTS = ["query", "mutation", "subscription"];

function addField(method: string, root: Declaration, field: Args, cx: Context): void {
  const name = fieldName(field);
  if (!name) return cx.gap("computed routes", "The name of this field is not known", field.site);
  const resolver = field.at("resolver", "mutation", "subscription").declaration;
  const own = root.member(field.at("resolver_method", 0).word ?? "");
  cx.graphqlField({
    ...graphqlContract(field, resolver),
    method,
    name,
    site: field.site,
    handler: resolver?.member("resolve") ?? resolver ?? own,
    description: field.at("description", 2).word,
    deprecated: field.at("deprecation_reason").exists,
  });
}

/** The fields of a root type, with those of the modules that it includes. */
function addFields(method: string, root: Declaration, cx: Context): void {
  for (const part of root.lineage) {
    for (const field of part.calls("field").filter(({ path }) => path.length === 1)) addField(method, root, field, cx);
    for (const macro of part.annotations.filter(({ name }) => root.member(name)?.uses("field"))) {
      cx.gap("unread routes", `The fields that ${macro.name} adds are not listed`, root.site);
    }
  }
}

function scan(program: Program, cx: Context): void {
  for (const schema of program.classesExtending("Schema").filter((it) => isBuiltOn(it, "GraphQL"))) {
    for (const root of schema.annotated(...ROOTS)) {
      const given = root.at(0);
      const type = (given.kind === "function" ? given.invoke() : given).declaration;
      if (type) addFields(root.name.toUpperCase(), type, cx);
      else cx.gap("unread routes", `The fields of this ${root.name} type are not listed`, root.site);
    }
  }
}

export const graphqlRuby: Adapter = {
  name: "GraphQL Ruby",
  docs: "https://graphql-ruby.org/fields/introduction.html",
  finds: ["endpoints"],
  packages: /^graphql$/,
  imports: /< (?:::)?GraphQL::Schema$/,
  scan,
};
