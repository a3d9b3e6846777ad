// https://docs.spring.io/spring-framework/reference/core/expressions/beandef.html
import type { Operand } from "../../code/adapter/views.ts";
import { HOLE, joinText, type Text } from "../../code/ir/text.ts";
import { withPlaceholders } from "../shared/handlers.ts";

/** The usual way to make a list of a setting. */
const SPLIT_SETTING = /^#\{'(\$\{[^{}]*\})'\.split\(', ?'\)\}$|^#\{'(\$\{[^{}]*\})'\}$/;

function withExpressions(part: Text[number]): Text {
  if (typeof part !== "string" || !part.includes("#{")) return [part];
  const setting = SPLIT_SETTING.exec(part);
  return setting
    ? [setting[1] ?? setting[2]!]
    : joinText(part.slice(0, part.indexOf("#{")), HOLE, part.slice(part.lastIndexOf("}") + 1));
}

/** The strings in an annotation's argument, where `${key}` is a setting and `#{expression}` is not known. */
export function annotationTexts(given: Operand): Text[] {
  return given.exists ? given.texts.map((text) => withPlaceholders(text.flatMap(withExpressions))) : [];
}
