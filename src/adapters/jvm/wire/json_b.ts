// https://jakarta.ee/specifications/jsonb/3.0/jakarta-jsonb-spec-3.0#customizing-mapping
import { casesOf, TEXT } from "../../shared/wire/classes.ts";
import { enumOf } from "../../shared/wire/compose.ts";
import { beansOf, markOf } from "./beans.ts";
import type { Mapper } from "./mapper.ts";

export const jsonB: Mapper = {
  name: "JSON-B",
  beansOf,
  map(bean, _owner, naming) {
    const hiding = bean.parts.filter((it) => it.annotation("JsonbTransient"));
    const isReadable = bean.isReadable && !hiding.some(({ parameters }) => parameters.length === 0);
    const isWritable = bean.isWritable &&
      !hiding.some(({ kind, parameters }) => kind === "field" || parameters.length > 0);
    if ((!isReadable && !isWritable) || bean.field?.has("transient")) return undefined;
    return {
      name: markOf(bean, "JsonbProperty")?.at("value", 0).word || naming(bean.name),
      schema: markOf(bean, "JsonbNumberFormat") && TEXT,
      access: isReadable === isWritable ? undefined : isReadable ? "readOnly" : "writeOnly",
    };
  },
  ofClass: (_type, declaration, _wire, plain) =>
    declaration.has("enum") ? enumOf(casesOf(declaration).map(({ name }) => name)) : plain(),
};
