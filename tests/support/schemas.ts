import { ok } from "node:assert";
import { join } from "node:path";
import { Ajv } from "npm:ajv@8.20.0";
import { ROOT } from "./cli.ts";

const ajv = new Ajv({ strict: false, validateFormats: false });

/** Parses JSON text, and asserts that it fits one of `schemas/`. */
export function parseValid(schema, text) {
  const value = JSON.parse(text);
  const path = join(ROOT, `schemas/${schema}.schema.json`);
  if (!ajv.getSchema(schema)) ajv.addSchema(JSON.parse(Deno.readTextFileSync(path)), schema);
  ok(ajv.validate(schema, value), ajv.errorsText());
  return value;
}
