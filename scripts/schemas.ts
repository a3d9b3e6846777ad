// deno task schemas: writes the JSON Schemas from the types that they describe.
import { createGenerator } from "npm:ts-json-schema-generator@2.10.0";
import { ROOT } from "./build/run.ts";

/** Each schema's type, where it is declared, and whether the output is a list of them. */
const SOURCES: Record<string, { type: string; path: string; isList?: boolean }> = {
  inventory: { type: "Inventory", path: "src/inventory/types.ts" },
  context: { type: "ProjectContext", path: "src/output/documents/context/types.ts" },
  registry: { type: "Registry", path: "src/output/documents/index/types.ts" },
  settings: { type: "Settings", path: "src/folder/settings/types.ts" },
  diff: { type: "InventoryDiff", path: "src/answers/diff/types.ts" },
  impact: { type: "Impact", path: "src/answers/impact/types.ts" },
  components: { type: "ComponentWithHistory", path: "src/api/components.ts", isList: true },
  find: { type: "FindResult", path: "src/answers/find.ts", isList: true },
  explain: { type: "Explanation", path: "src/answers/explain.ts", isList: true },
  uses: { type: "PackageUse", path: "src/answers/uses.ts", isList: true },
  written: { type: "WriteReport", path: "src/output/documents/document.ts" },
};

/** The text of each schema, by its path. */
export function generateSchemas(): Map<string, string> {
  return new Map(
    Object.entries(SOURCES).map(([name, { type, path, isList }]) => {
      const { $ref, ...schema } = createGenerator({
        path: ROOT + path,
        type,
        skipTypeCheck: true,
        additionalProperties: name === "written",
      }).createSchema(type);
      return [
        `schemas/${name}.schema.json`,
        `${JSON.stringify({ ...schema, ...isList ? { type: "array", items: { $ref } } : { $ref } }, null, 2)}\n`,
      ];
    }),
  );
}

if (import.meta.main) { for (const [path, text] of generateSchemas()) Deno.writeTextFileSync(ROOT + path, text); }
