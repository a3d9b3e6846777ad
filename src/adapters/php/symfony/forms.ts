// The body that a form takes. https://symfony.com/doc/current/forms.html#processing-forms
import type { Target } from "../../../code/adapter/contract.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { snakeCase } from "../../../formats/inflection.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Schema } from "../../../inventory/types.ts";
import { ANY_VALUE, BINARY, FLAG, INTEGER, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { listOf, objectOf, type Property } from "../../shared/wire/compose.ts";
import { FORM_TYPE, JSON_TYPE } from "../../shared/wire/replies.ts";
import { bodyOf, hasBody } from "../contract/reads.ts";

const MAX_DEPTH = 6;
/** Forms that hold several of each other multiply with each level. */
const MAX_FORMS = 200;
const BUTTON = /^(Submit|Button|Reset)Type$/;
/** https://symfony.com/doc/current/reference/forms/types.html */
const TYPES: [name: RegExp, Schema][] = [
  [/^(Text|Textarea|Password|Search|Tel|Color|Hidden|Country|Language|Locale|Timezone|Currency|Url)Type$/, TEXT],
  [/^EmailType$/, { type: "string", format: "email" }],
  [/^IntegerType$/, INTEGER],
  [/^(Number|Money|Percent|Range)Type$/, { type: "number" }],
  [/^CheckboxType$/, FLAG],
  [/^FileType$/, BINARY],
  [/^CollectionType$/, listOf(ANY_VALUE)],
];

/** How many more forms are read for one body. */
interface Budget {
  left: number;
}

/** `submit` is handed the fields themselves, and `handleRequest` finds them under the form's name. */
export function formBody(target: Target): Body | undefined {
  const code = hasBody(target) && target.handler?.uses("submit handleRequest") ? target.handler.code : undefined;
  const type = code?.calls("createForm")[0]?.at(0)?.value.declaration;
  const fields = type ? fieldsOf(type, 0, { left: MAX_FORMS }) : [];
  if (fields.length === 0) return undefined;
  const content = objectOfFields(fields);
  const [submission] = code!.calls("submit");
  const isFlat = submission && submission.at(0)?.sources[0]?.call?.at(0)?.name !== "getName";
  const name = isFlat ? "" : nameOf(type!);
  const schema = name ? objectOf([{ name, schema: content, required: true }]) : content;
  return bodyOf(schema, content, isFlat ? JSON_TYPE : FORM_TYPE);
}

function objectOfFields(fields: Property[]): Schema {
  return objectOf(fields, "extensions and listeners may add fields to a form");
}

function resultOf(type: Declaration, method: string): Expression | undefined {
  return type.member(method)?.code?.results[0];
}

function nameOf(type: Declaration): string {
  const own = resultOf(type, "getBlockPrefix")?.constant;
  return typeof own === "string" ? own : snakeCase(type.name.replace(/(?<=.)Type$/, ""));
}

/** The option `required` only marks a field in the browser, so none is known to be needed. */
function fieldsOf(type: Declaration, depth: number, budget: Budget): Property[] {
  if (depth > MAX_DEPTH || --budget.left < 0) return [];
  const parent = resultOf(type, "getParent")?.value.declaration;
  const inherited = parent ? fieldsOf(parent, depth + 1, budget) : [];
  const own = (type.member("buildForm")?.code?.calls("add") ?? []).flatMap((call) => {
    const name = call.at(0)?.constant;
    const isField = typeof name === "string" && !BUTTON.test(call.at(1)?.value.name ?? "");
    return isField ? { name, schema: schemaOfField(call, depth, budget), required: false } : [];
  });
  return [...inherited, ...own];
}

/** A type of the project's own is a nested form, or else stands for its parent. */
function schemaOfField(add: Invocation, depth: number, budget: Budget): Schema {
  let type = add.at(1)?.value;
  const nested = type?.declaration ? fieldsOf(type.declaration, depth + 1, budget) : [];
  if (nested.length > 0) return objectOfFields(nested);
  for (let hops = 0; type?.declaration && hops < MAX_DEPTH; hops++) {
    type = resultOf(type.declaration, "getParent")?.value;
  }
  return lookUp(TYPES, type?.name ?? "") ?? unknownSchema("its form type gives it no one shape");
}
