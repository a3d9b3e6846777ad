// The arguments and results of GraphQL fields as JSON Schema. https://spec.graphql.org/October2021/#sec-Types
import type {
  ConstDirectiveNode,
  ConstValueNode,
  DefinitionNode,
  FieldDefinitionNode,
  InputValueDefinitionNode,
  NameNode,
  TypeDefinitionNode,
  TypeExtensionNode,
  TypeNode,
} from "npm:graphql@16.11.0/language/ast.js";
import { anyOf, enumOf, listOf, nullable, objectOf, type Property } from "../../adapters/shared/wire/compose.ts";
import { scalarNamed } from "../../adapters/shared/wire/scalars.ts";
import { MAX_FIELDS } from "../../adapters/shared/wire/wire.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { capped } from "../../inventory/guard.ts";
import { unknownSchema } from "../../inventory/schemas.ts";
import type { Endpoint, Evidence, Scalar, Schema } from "../../inventory/types.ts";
import type { SchemaTable } from "../schemas/schema_table.ts";

/** A definition, and the first line of the text that holds it. */
export interface PlacedDefinition<T = DefinitionNode> {
  definition: T;
  at: Evidence;
}

type TypePart = TypeDefinitionNode | TypeExtensionNode;
type Member = FieldDefinitionNode | InputValueDefinitionNode;

const MEDIA_TYPE = "application/json";
const MAX_LIST_DEPTH = 16;
/** Custom scalars that libraries agree on, where the name alone would mislead. */
const USUAL_SCALARS = new Map<string, Schema>([
  ["ID", { type: "string" }],
  ["Date", { type: "string" }],
  ["Time", { type: "string" }],
  ["Upload", { type: "string", format: "binary" }],
  ["Decimal", { type: ["string", "number"] }],
]);

export function lineOf({ loc }: NameNode, start: Evidence): Evidence {
  return { file: start.file, line: start.line + (loc?.startToken.line ?? 1) - 1 };
}

/** The first paragraph of a description, on one line. */
export function summaryOf({ description }: Pick<Member, "description">): string | undefined {
  return description && capped(description.value.trim().split("\n\n")[0]!.replace(/\s+/g, " "));
}

export function isDeprecated(directives: readonly ConstDirectiveNode[] = []): true | undefined {
  return directives.some(({ name }) => name.value === "deprecated") || undefined;
}

/** The types of one project's schema. */
export class GraphqlTypes {
  /** A type's definition, and its extensions. */
  readonly #parts: Map<string, PlacedDefinition<TypePart>[]>;

  constructor(definitions: PlacedDefinition[], private readonly project: string, private readonly table: SchemaTable) {
    const types = definitions.filter((it): it is PlacedDefinition<TypePart> =>
      /Type(Def|Ext)/.test(it.definition.kind)
    );
    this.#parts = groupBy(types, ({ definition }) => definition.name.value);
  }

  /** The arguments are the request, and the field's value is the response. */
  contractOf({ arguments: inputs = [], type }: FieldDefinitionNode): Pick<Endpoint, "request" | "responses"> {
    const properties = inputs.map((it) => this.#property(it));
    const required = properties.some((it) => it.required);
    const request = { mediaType: MEDIA_TYPE, required, schema: this.table.finish(objectOf(properties)) };
    return {
      request: inputs.length > 0 ? request : undefined,
      responses: [{ status: 200, mediaType: MEDIA_TYPE, schema: this.table.finish(this.#ofType(type)) }],
    };
  }

  /** A result has each field that is asked for, so none is optional. An input may leave out what can be null. */
  #property(member: Member): Property {
    const isInput = member.kind === "InputValueDefinition";
    const fallback = isInput ? member.defaultValue : undefined;
    return {
      name: member.name.value,
      required: !isInput || (member.type.kind === "NonNullType" && !fallback),
      schema: {
        ...this.#ofType(member.type),
        description: summaryOf(member),
        deprecated: isDeprecated(member.directives),
        default: fallback && scalarOf(fallback),
      },
    };
  }

  #ofType(type: TypeNode, depth = 0): Schema {
    if (depth > MAX_LIST_DEPTH) return unknownSchema("it is nested too deep");
    const inner = type.kind === "NonNullType" ? type.type : type;
    const schema = inner.kind === "ListType"
      ? listOf(this.#ofType(inner.type, depth + 1))
      : this.#ofName(inner.name.value);
    return inner === type ? nullable(schema) : schema;
  }

  #ofName(name: string): Schema {
    const parts = this.#parts.get(name) ?? [];
    const declared = parts.find(({ definition }) => definition.kind.endsWith("Definition"));
    const first = declared ?? parts[0];
    if (!first || first.definition.kind.startsWith("Scalar")) {
      const why = first ? `${name} is a scalar that code defines` : `${name} is not in the scanned schema`;
      return USUAL_SCALARS.get(name) ?? scalarNamed(name) ?? unknownSchema(why);
    }
    const site = lineOf(first.definition.name, first.at);
    return this.table.named({ key: `graphql ${this.project} ${name}`, name, site }, () => ({
      ...this.#content(parts.map(({ definition }) => definition), site, declared !== undefined),
      description: declared && summaryOf(declared.definition as TypeDefinitionNode),
    }));
  }

  #content(parts: TypePart[], site: Evidence, isWhole: boolean): Schema {
    const values = parts.flatMap((it) => "values" in it ? it.values ?? [] : []);
    if (values.length > 0) return enumOf(values.map(({ name }) => name.value));
    const choices = parts.flatMap((it) => "types" in it ? it.types ?? [] : []);
    if (choices.length > 0) return anyOf(choices.map(({ name }) => this.#ofName(name.value)));
    const members = parts.flatMap((it): readonly Member[] => "fields" in it ? it.fields ?? [] : []);
    if (members.length > MAX_FIELDS) return this.table.cut(`This type has over ${MAX_FIELDS} fields`, site);
    return objectOf(members.map((it) => this.#property(it)), isWhole ? undefined : "it extends another service's type");
  }
}

function scalarOf(value: ConstValueNode): Scalar | undefined {
  if (value.kind === "IntValue" || value.kind === "FloatValue") return Number(value.value);
  return "value" in value ? value.value : undefined;
}
