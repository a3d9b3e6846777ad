import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Check } from "../../code/adapter/contract.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { accessAnnotations } from "../shared/handlers.ts";
import { grapheneContract, type Naming, strawberryContract } from "./contracts/graphql.ts";
import { decorating } from "./libraries.ts";
import { KNOWN_GUARDS } from "./security/libraries.ts";

const ROOTS = ["query", "mutation", "subscription"];

/** Both libraries capitalize each word after the first, unless a schema turns that off. */
function namingOf(camelCases?: Operand): Naming {
  const capitalized = (word: string) => word ? word[0]!.toUpperCase() + word.slice(1).toLowerCase() : "_";
  if (camelCases?.flag === false) return (name) => name;
  return (name) => name.split("_").map((word, index) => index > 0 ? capitalized(word) : word).join("");
}

/** The root types whose fields have been listed. */
const listed: Api<Declaration | undefined> = { create: () => undefined, methods: {} };

function rootTypes(call: Args): [method: string, type: Operand][] {
  return ROOTS.map((root, position) => [root.toUpperCase(), call.at(root, position)]);
}

/** Graphene has no permissions. The layers on top of it list them on a field, or in a mutation's `Meta`. */
function permissionChecks(field: Call, mutation: Declaration | undefined): Check[] {
  const listed = [field.at("permissions"), mutation?.member("Meta")?.member("permissions")?.value];
  const [first] = listed.flatMap((it) => it?.exists ? it.items : []);
  return first ? [{ verdict: "requires", by: first.label }] : [];
}

function addGrapheneFields(method: string, type: Declaration | undefined, fieldName: Naming, cx: Context): void {
  for (const part of type?.lineage ?? []) cx.handle(listed, part);
  for (const field of type?.fields ?? []) {
    const made = field.value.call as Call | undefined;
    if (!made || field.name.startsWith("_")) continue;
    const [name, description] = ["name", "description"].map((key) => made.named.find(([given]) => given === key)?.[1]);
    const resolver = type!.member(`resolve_${field.name}`);
    const mutation = made.name === "Field" && method !== "QUERY" ? made.receiver : undefined;
    cx.graphqlField({
      ...grapheneContract(field.value, fieldName),
      checks: () => permissionChecks(made, mutation?.declaration),
      method,
      name: name?.kind === "text" ? name.word! : fieldName(field.name),
      site: field.site,
      handler: resolver ?? mutation?.label,
      guards: [
        ...made.at("permissions").exists ? made.at("permissions").elements.map(({ label }) => label) : [],
        ...resolver ? accessAnnotations(resolver) : [],
      ],
      description: description?.word,
      deprecated: made.at("deprecation_reason").exists,
    });
  }
}

export const graphene: Adapter = {
  name: "Graphene",
  docs: "https://docs.graphene-python.org/en/latest/types/schema/",
  finds: ["endpoints"],
  packages: /^graphene/i,
  security: KNOWN_GUARDS,
  imports: /^(from|import) graphene/,
  triggers: /\b(?:Schema|build_schema)\(\s*(?:query|\w*(?:Query|Root))/,
  rules: [
    rule(/^graphene/, "Schema build_schema", (call, cx) => {
      const naming = namingOf(call.at("auto_camelcase"));
      for (const [method, type] of rootTypes(call)) addGrapheneFields(method, type.declaration, naming, cx);
    }),
  ],
  // A schema is often built by the project's own function. A root type's class has the type's name all the same.
  scan(program, cx) {
    for (const type of program.classesNamed("Query", "Mutation", "Subscription")) {
      if (type.base("ObjectType") && !cx.statesOf(listed).includes(type)) {
        addGrapheneFields(type.name.toUpperCase(), type, namingOf(), cx);
      }
    }
  },
};

function addStrawberryFields(method: string, root: Operand, fieldName: Naming, cx: Context): void {
  if (root.call?.name === "merge_types") {
    return root.call.at(1).items.forEach((part) => addStrawberryFields(method, part, fieldName, cx));
  }
  const type = root.declaration;
  for (const base of type?.lineage.flatMap(({ bases }) => bases) ?? []) {
    if (base.kind === "library") addStrawberryFields(method, base, fieldName, cx);
  }
  const created = root.is("create_type") ? root.call!.at("fields", 1).items.flatMap((it) => it.declaration ?? []) : [];
  for (const member of [...type?.fields ?? [], ...type?.methods ?? [], ...created]) {
    const options = member.kind === "field"
      ? member.value.call
      : member.annotation("field", "mutation", "subscription", "input_mutation", "connection");
    if (member.kind === "field" ? ["Private", "ClassVar"].includes(member.type.name) : !options) continue;
    cx.graphqlField({
      ...strawberryContract(member, fieldName),
      method,
      name: options?.at("name").word ?? fieldName(member.name),
      site: member.site,
      handler: member.kind === "function" ? member : options?.at("resolver", 0).declaration,
      guards: options?.at("permission_classes").items,
      description: options?.at("description").word,
      deprecated: options?.at("deprecation_reason").kind === "text",
    });
  }
}

export const strawberry: Adapter = {
  name: "Strawberry",
  docs: "https://strawberry.rocks/docs/types/schema",
  finds: ["endpoints"],
  packages: /^strawberry-graphql/i,
  imports: /^(from|import) strawberry/,
  triggers: /\bSchema\(/,
  rules: [
    rule(/^strawberry/, "Schema", (call, cx) => {
      const naming = namingOf(call.at("config").call?.at("auto_camel_case"));
      for (const [method, type] of rootTypes(call)) addStrawberryFields(method, type, naming, cx);
    }),
  ],
};

export const ariadne: Adapter = {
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
      decorating((target) => {
        const [maker, resolver] = [call.receiver.chain[0], target.declaration];
        const method = (maker?.at(0).word ?? maker?.name.replace("Type", "") ?? "").toUpperCase();
        if (resolver) cx.resolver(method, call.at(0).word ?? resolver.name, resolver, accessAnnotations(resolver));
      }, cx)),
  ],
};
