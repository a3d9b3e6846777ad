import { ok } from "node:assert";
import { join } from "node:path";
import { Ajv } from "npm:ajv@8.20.0";
import { ROOT } from "./cli.ts";

/** Parses JSON text, and asserts that it fits one of `schemas/`. */
export function parseValid(schema, text) {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const value = JSON.parse(text);
  const definition = JSON.parse(Deno.readTextFileSync(join(ROOT, `schemas/${schema}.schema.json`)));
  ok(ajv.validate(definition, value), ajv.errorsText());
  return value;
}
