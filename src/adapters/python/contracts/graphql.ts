// The arguments and the results of fields that code declares.
// https://docs.graphene-python.org/en/latest/types/ and https://strawberry.rocks/docs/types/object-types
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Contract } from "../../../code/adapter/contract.ts";
import type { Call, Declaration, Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Schema } from "../../../inventory/types.ts";
import { enumOf, listOf, nullable, objectOf, type Property, withDefault } from "../../shared/wire/compose.ts";
import { jsonBody, jsonReply } from "../../shared/wire/replies.ts";
import { type Serializer, Wire } from "../../shared/wire/wire.ts";
import { modelProperties } from "../wire/django_fields.ts";
import { ofLibraryType } from "../wire/hinted_classes.ts";
import { hintOf } from "../wire/hints.ts";
import { isEnum, kindsOf, schemaOfKind, text } from "../wire/plain.ts";

const MAX_NESTING = 8;
const FIELD_OPTIONS = /^(required|resolver|source|default_value|description|deprecation_reason|args)$/;

export type Naming = (name: string) => string;

function argumentsAsBody(properties: Property[]): Body | undefined {
  return properties.length > 0
    ? jsonBody(objectOf(properties), properties.some(({ required }) => required))
    : undefined;
}

/** An enum is sent by the names of its cases. */
const namesOf = ({ fields }: Declaration) => enumOf(fields.map(({ name }) => name).filter((it) => !/^[_#]/.test(it)));

class Graphene {
  constructor(private readonly naming: Naming, private readonly cx: Context) {}

  /** A type's class, an object of it, or a wrapper around one. Whether it may be null is its holder's matter. */
  #ofType(given: Operand, depth = 0): Schema {
    const { call, declaration } = given;
    const unknown = unknownSchema(`${given.name} is not in the scanned code`);
    if (depth > MAX_NESTING) return unknown;
    if (given.kind === "function") return this.#ofType(given.invoke(), depth + 1);
    const made = call as Call | undefined;
    if (made?.name === "Field" && made.receiver.declaration) return this.#ofOutput(made.receiver.declaration);
    const kinds = kindsOf(given);
    const inner = () => this.#ofType(call!.at("type_", "of_type", 0), depth + 1);
    if (call && kinds.includes("List")) return listOf(call.at(0).name === "NonNull" ? inner() : nullable(inner()));
    if (call && kinds.some((it) => /^(Field|Input|Argument|NonNull)$/.test(it))) return inner();
    const own = kinds.includes("ID") ? text() : kinds.map(schemaOfKind).find(Boolean);
    return own ?? (declaration?.kind === "class" ? this.#ofClass(declaration) : unknown);
  }

  #ofOutput(mutation: Declaration): Schema {
    const output = mutation.member("Output");
    return output ? this.#ofType(output.value) : this.#ofClass(mutation);
  }

  #ofClass(type: Declaration): Schema {
    const { name, site } = type;
    return this.cx.schemas.named({ key: `graphene ${type.asType.id}`, name, site }, () => {
      if (isEnum(type)) return namesOf(type);
      const meta = type.member("Meta")?.value;
      const model = type.base("DjangoObjectType") && meta?.get("model").declaration;
      const only = meta?.get("fields").words.filter((it) => it !== "__all__") ?? [];
      const stored = (model ? modelProperties(model, this.cx) : [])
        .filter((it) => (only.length === 0 || only.includes(it.name)) && !meta!.get("exclude").words.includes(it.name))
        .map(({ name, schema, isRelation }) => ({
          name: this.naming(name),
          schema: name === "id" ? text() : isRelation ? unknownSchema("it is another model's type") : schema,
          required: true,
        }));
      const own = this.properties(
        type.fields.map(({ name, value }) => [name, value]),
        type.base("InputObjectType") !== undefined,
      );
      return objectOf([...stored, ...own], stored.length + own.length === 0 ? "code makes its fields" : undefined);
    });
  }

  #isRequired({ call }: Operand): boolean {
    return call !== undefined &&
      (call.at("required").flag === true || call.name === "NonNull" ||
        (call.name !== "List" && call.at(0).name === "NonNull"));
  }

  schemaOf(field: Operand): Schema {
    const own = this.#ofType(field);
    return field.call
      ? withDefault(this.#isRequired(field) ? own : nullable(own), field.call.at("default_value"))
      : own;
  }

  properties(fields: [string, Operand][], isInput: boolean): Property[] {
    return fields.filter(([name, { call }]) => call && !name.startsWith("_")).map(([name, field]) => ({
      name: field.call!.at("name").word ?? this.naming(name),
      schema: this.schemaOf(field),
      required: !isInput || this.#isRequired(field),
    }));
  }

  /** A mutation's are in its class `Arguments`, or under `input` for Relay. Any other field has them as keywords. */
  argumentsOf(made: Call): Property[] {
    const mutation = made.name === "Field" ? made.receiver.declaration : undefined;
    const inClass = (name: string) =>
      this.properties(mutation?.member(name)?.fields.map((it) => [it.name, it.value]) ?? [], true);
    if (mutation?.base("ClientIDMutation")) {
      return [{ name: "input", schema: objectOf(inClass("Input")), required: true }];
    }
    const keywords = made.named.filter(([name, { call }]) =>
      call && (!FIELD_OPTIONS.test(name) || name === "description")
    );
    const given = keywords.filter(([, it]) => it.declaration || it.origin?.startsWith("graphene"));
    return [...inClass("Arguments"), ...this.properties([...given, ...made.at("args").entries], true)];
  }
}

function strawberry(naming: Naming): Serializer {
  return {
    key: "strawberry",
    ofType: ofLibraryType,
    ofClass(type, declaration, wire) {
      if (isEnum(declaration)) return namesOf(declaration);
      const isInput = declaration.annotation("input") !== undefined;
      const fields = declaration.fields.filter((it) => it.type.exists && !/^(Private|ClassVar)$/.test(it.type.name));
      const members = [...fields, ...declaration.methods.filter((it) => it.annotation("field"))];
      return objectOf(members.map((it) => ({
        name: (it.annotation("field") ?? it.value.call)?.at("name").word ?? naming(it.name),
        schema: wire.ofType(type.typeOf(it)),
        required: !isInput || hintOf(it).isRequired,
      })));
    },
  };
}

export function grapheneContract(field: Operand, naming: Naming): Contract {
  return {
    request: (cx) => argumentsAsBody(new Graphene(naming, cx).argumentsOf(field.call as Call)),
    responses: (cx) => [jsonReply(200, new Graphene(naming, cx).schemaOf(field))],
  };
}

export function strawberryContract(member: Declaration, naming: Naming): Contract {
  return {
    request(cx, { handler }) {
      const wire = new Wire(strawberry(naming), cx);
      const sent = handler?.parameters.filter(({ name, type }) =>
        !/^(self|root|info)$/.test(name) && !/^(Info|Parent)$/.test(type.name)
      );
      return argumentsAsBody(
        sent?.map((it) => ({
          name: naming(it.name),
          schema: withDefault(wire.ofType(it.resolvedType), it.value),
          required: !it.value.exists && !it.resolvedType.isNullable,
        })) ?? [],
      );
    },
    responses(cx, { handler, method }) {
      const type = (member.type.exists ? member : handler ?? member).resolvedType;
      // A subscription is declared as a stream of its results.
      const result = method === "SUBSCRIPTION" && type.kind === "list" ? type.args[0]! : type;
      return [jsonReply(200, new Wire(strawberry(naming), cx).ofType(result))];
    },
  };
}
