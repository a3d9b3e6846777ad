// https://google.github.io/gson/UserGuide.html, and https://github.com/square/moshi, which reads classes alike
import type { Declaration } from "../../../code/adapter/views.ts";
import { casesOf } from "../../shared/wire/classes.ts";
import { enumOf } from "../../shared/wire/compose.ts";
import { fieldBeansOf } from "./beans.ts";
import type { Mapper } from "./mapper.ts";

function givenName(field: Declaration): string | undefined {
  return field.annotation("SerializedName", "Json")?.at("value", "name", 0).word;
}

export const gson: Mapper = {
  name: "Gson",
  beansOf: fieldBeansOf,
  map(bean, _owner, naming) {
    const field = bean.field!;
    const isLeftOut = field.has("transient", "computed") || field.annotation("Transient") ||
      field.annotation("Json")?.at("ignore").flag;
    return isLeftOut ? undefined : { name: givenName(field) ?? naming(field.name) };
  },
  ofClass: (_type, declaration, _wire, plain) =>
    declaration.has("enum") ? enumOf(casesOf(declaration).map((it) => givenName(it) ?? it.name)) : plain(),
};
