// https://github.com/Kotlin/kotlinx.serialization/blob/master/docs/serialization-guide.md
import type { Declaration } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { casesOf, discriminator, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { anyOf, enumOf, merged, objectOf } from "../../shared/wire/compose.ts";
import { fieldBeansOf } from "./beans.ts";
import { heirsOf, type Mapper } from "./mapper.ts";

const PRIMITIVE_KINDS: [RegExp, Schema][] = [
  [/^encodeString$/, TEXT],
  [/^encode(Int|Long|Short)$/, { type: "integer" }],
  [/^encode(Double|Float)$/, { type: "number" }],
];

function serialName(marked: Declaration): string | undefined {
  return marked.annotation("SerialName")?.at("value", 0).word;
}

/** What a serializer of the project's own writes, where that is one primitive. */
function writtenBy(marked: Declaration): Schema | undefined {
  const writer = marked.annotation("Serializable")?.at("with", 0).asType.declaration;
  const [only, other] = writer?.member("serialize")?.calls("encode*") ?? [];
  const primitive = only && !other ? lookUp(PRIMITIVE_KINDS, only.name) : undefined;
  return writer && (primitive ?? unknownSchema(`${writer.name} writes it`));
}

export const kotlinx: Mapper = {
  name: "kotlinx.serialization",
  beansOf: fieldBeansOf,
  map(bean, _owner, naming) {
    const field = bean.field!;
    // Only a property with a backing field is written.
    if (field.has("computed", "abstract") || field.owner?.has("interface") || field.annotation("Transient")) {
      return undefined;
    }
    const isRequired = !field.value.exists || field.annotation("Required") !== undefined;
    const own = writtenBy(field);
    return { name: naming(serialName(field) ?? field.name), isRequired, schema: own?.type ? own : undefined };
  },
  ofClass(_type, declaration, wire, plain) {
    const own = writtenBy(declaration);
    if (own) return own;
    if (declaration.has("enum")) return enumOf(casesOf(declaration).map((it) => serialName(it) ?? it.name));
    if (!declaration.has("sealed")) return plain();
    // An object names its class only where it is written as its base.
    const property = declaration.inherited("JsonClassDiscriminator")[0]?.at("discriminator", 0).word ?? "type";
    return anyOf(
      heirsOf(declaration, wire.cx).map((it) =>
        merged([objectOf([discriminator(property, serialName(it))]), wire.contentOf(wire.ofType(it.asType))])
      ),
    );
  },
};
