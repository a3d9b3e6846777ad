import { camelCase } from "../../formats/inflection.ts";
import { accessAnnotations } from "../../model/handlers.ts";
import { type Context, type Model, rule } from "../../model/model.ts";
import type { Args, Call, Declaration, Operand } from "../../model/views.ts";

const ROOTS = ["query", "mutation", "subscription"];

/** Both libraries turn `snake_case` into `camelCase`, and leave the rest of a name alone. */
function fieldName(name: string): string {
  return name.replace(/(?<=[A-Za-z\d])_([A-Za-z\d])/g, (_, letter: string) => letter.toUpperCase()) || camelCase(name);
}

function rootTypes(call: Args): [method: string, type: Operand][] {
  return ROOTS.map((root, position) => [root.toUpperCase(), call.at(root, position)]);
}

function addGrapheneFields(method: string, type: Declaration | undefined, cx: Context): void {
  for (const field of type?.fields ?? []) {
    const made = field.value.call as Call | undefined;
    if (!made || field.name.startsWith("_")) continue;
    const [name, description] = ["name", "description"].map((key) => made.named.find(([given]) => given === key)?.[1]);
    const resolver = type!.member(`resolve_${field.name}`);
    cx.graphqlField({
      method,
      name: name?.kind === "text" ? name.word! : fieldName(field.name),
      site: field.site,
      handler: resolver ?? (made.name === "Field" && method !== "QUERY" ? made.receiver.written : undefined),
      guards: [
        ...made.at("permissions").exists ? made.at("permissions").elements.map(({ written }) => written) : [],
        ...resolver ? accessAnnotations(resolver) : [],
      ],
      description: description?.written === "…" ? undefined : description?.word,
      deprecated: made.at("deprecation_reason").exists,
    });
  }
}

export const graphene: Model = {
  name: "Graphene",
  docs: "https://docs.graphene-python.org/en/latest/types/schema/",
  finds: ["endpoints"],
  packages: /^graphene/i,
  imports: /^(from|import) graphene/,
  triggers: /\b(?:Schema|build_schema)\(\s*query/,
  rules: [
    rule(
      /^graphene/,
      "Schema build_schema",
      (call, cx) => rootTypes(call).forEach(([method, type]) => addGrapheneFields(method, type.declaration, cx)),
    ),
  ],
  // A schema is often built by the project's own function. A root type's class has the type's name all the same.
  scan(program, cx) {
    for (const type of program.classesMentioning(/\bclass (Query|Mutation|Subscription)\(/)) {
      if (ROOTS.includes(type.name.toLowerCase()) && type.base("ObjectType")) {
        addGrapheneFields(type.name.toUpperCase(), type, cx);
      }
    }
  },
};

function addStrawberryFields(method: string, root: Operand, cx: Context): void {
  if (root.call?.name === "merge_types") {
    return root.call.at(1).items.forEach((part) => addStrawberryFields(method, part, cx));
  }
  const type = root.declaration;
  for (const base of type?.lineage.flatMap(({ bases }) => bases) ?? []) {
    if (base.kind === "library") addStrawberryFields(method, base, cx);
  }
  const listed = root.is("create_type") ? root.call!.at("fields", 1).items.flatMap((it) => it.declaration ?? []) : [];
  for (const member of [...type?.fields ?? [], ...type?.methods ?? [], ...listed]) {
    const options = member.kind === "field"
      ? member.value.call
      : member.annotation("field", "mutation", "subscription", "input_mutation", "connection");
    if (member.kind === "field" ? member.type.name === "Private" : !options) continue;
    cx.graphqlField({
      method,
      name: options?.at("name").word ?? fieldName(member.name),
      site: member.site,
      handler: member.kind === "function" ? member : options?.at("resolver", 0).declaration,
      guards: options?.at("permission_classes").items.map(({ written }) => written),
      description: options?.at("description").word,
    });
  }
}

export const strawberry: Model = {
  name: "Strawberry",
  docs: "https://strawberry.rocks/docs/types/schema",
  finds: ["endpoints"],
  packages: /^strawberry-graphql/i,
  imports: /^(from|import) strawberry/,
  triggers: /\bSchema\(/,
  rules: [
    rule(
      /^strawberry/,
      "Schema",
      (call, cx) => rootTypes(call).forEach(([method, type]) => addStrawberryFields(method, type, cx)),
    ),
  ],
};

export const ariadne: Model = {
  name: "Ariadne",
  docs: "https://ariadnegraphql.org/docs/intro",
  finds: ["endpoints"],
  packages: /^ariadne$/i,
  imports: /^from ariadne/,
  triggers: /\b(?:gql|make_executable_schema)\(|@\w+\.(?:field|source)\(/,
  rules: [
    rule(/^ariadne/, "gql", (call) => call.at(0)),
    rule(/^ariadne/, "make_executable_schema", (call, cx) => cx.graphqlSchema(call.at("type_defs", 0))),
    rule(/^ariadne\.\w+Type\(\)/, "field", (call, cx) =>
      cx.callback((target) => {
        const [maker, resolver] = [call.receiver.chain[0], target.at(0).declaration];
        const method = (maker?.at(0).word ?? maker?.name.replace("Type", "") ?? "").toUpperCase();
        if (resolver) cx.resolver(method, call.at(0).word ?? resolver.name, resolver, accessAnnotations(resolver));
        return target.at(0);
      })),
  ],
};
