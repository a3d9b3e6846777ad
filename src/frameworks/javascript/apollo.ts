import { type Context, type Model, rule } from "../../model/model.ts";
import type { Operand } from "../../model/views.ts";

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

export const apollo: Model = {
  name: "Apollo Server and GraphQL Yoga",
  docs: "https://www.apollographql.com/docs/apollo-server/schema/schema",
  finds: ["endpoints"],
  packages:
    /^(@apollo\/server|apollo-server.*|graphql-yoga|mercurius|express-graphql|graphql-http|@graphql-tools\/schema)$/,
  triggers:
    /\b(?:ApolloServer(?:<\w+>)?|makeExecutableSchema|createSchema|buildSchema|buildSubgraphSchema)\(|\btype (?:Query|Mutation|Subscription) \{/,
  rules: [
    rule(/apollo|graphql/, "ApolloServer makeExecutableSchema createSchema buildSubgraphSchema", (call, cx) => {
      addSchema(call.at("typeDefs"), cx);
      addResolvers(call.at("resolvers"), cx);
    }),
    // Type definitions are often gathered by globs at run time, so each that has a root type counts.
    rule(/apollo|graphql/, "gql graphql-tag buildSchema", (call, cx) => addSchema(call.at(0), cx)),
  ],
};
