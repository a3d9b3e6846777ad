import type { Language } from "../../ir/language.ts";
import { lowerJavaScript } from "./lower.ts";
import { javaScriptNames } from "./names.ts";

/** JavaScript and TypeScript. */
export const language: Language = {
  id: "javascript",
  grammars: {
    "": "javascript",
    ".js": "javascript",
    ".jsx": "javascript",
    ".mjs": "javascript",
    ".cjs": "javascript",
    ".ts": "typescript",
    ".mts": "typescript",
    ".cts": "typescript",
    ".tsx": "tsx",
  },
  lower: lowerJavaScript,
  names: javaScriptNames,
  classHeader: /\bclass (\w+)([^{]{0,300})\{/g,
  blockScoped: true,
};
