import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { valueOrResult } from "./operands.ts";
import { GRAPHQL_CONTEXT } from "./security/middleware.ts";

/** SDL in strings and in `gql` templates. SDL in files is found without the code. */
function addSchema(definitions: Operand, cx: Context): void {
  for (const item of definitions.items) cx.graphqlSchema(item.kind === "library" ? item.chain[0]?.at(0) ?? item : item);
}

function addResolvers(resolvers: Operand, cx: Context): void {
  for (const type of ["Query", "Mutation", "Subscription"]) {
    for (const [field, { declaration }] of resolvers.items.flatMap((it) => it.get(type).entries)) {
      if (declaration) cx.resolver(type.toUpperCase(), field, declaration);
    }
  }
}

/** The fields of the root types of a schema that is built from objects. */
function addRootTypes(schema: Call, cx: Context): void {
  for (const root of ["query", "mutation", "subscription"]) {
    const type = schema.at(root);
    const fields = valueOrResult(type.chain.at(-1)?.at("fields") ?? cx.value()).entries;
    if (type.exists && fields.length === 0) {
      cx.gap("computed routes", `The fields of this ${root} type are not known`, schema.site);
    }
    for (const [name, field] of fields) {
      const [handler, description] = [field.get("resolve").declaration, field.get("description").word];
      cx.graphqlField({ method: root.toUpperCase(), name, site: field.site, handler, description });
    }
  }
}

export const apollo: Adapter = {
  name: "Apollo Server and GraphQL Yoga",
  docs: "https://www.apollographql.com/docs/apollo-server/schema/schema",
  finds: ["endpoints"],
  security: GRAPHQL_CONTEXT,
  packages:
    /^(@apollo\/server|apollo-server.*|graphql-yoga|mercurius|express-graphql|graphql-http|@graphql-tools\/schema)$/,
  triggers:
    /\b(?:ApolloServer(?:<\w+>)?|makeExecutableSchema|createSchema|GraphQLSchema|buildSchema|buildSubgraphSchema)\(|\btype (?:Query|Mutation|Subscription) \{/,
  rules: [
    rule(/apollo|graphql/, "ApolloServer makeExecutableSchema createSchema buildSubgraphSchema", (call, cx) => {
      addSchema(call.at("typeDefs"), cx);
      addResolvers(call.at("resolvers"), cx);
    }),
    rule(/^graphql\b/, "GraphQLSchema", addRootTypes),
    // Type definitions are often gathered by globs at run time, so each that has a root type counts.
    rule(/apollo|graphql/, "gql graphql-tag buildSchema", (call, cx) => addSchema(call.at(0), cx)),
  ],
};
