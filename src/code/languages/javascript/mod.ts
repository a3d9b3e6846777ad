import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { astroCode, pageCode, scriptsIn } from "../embedded.ts";
import { lowerJavaScript } from "./lower.ts";
import { javaScriptNames } from "./names.ts";
import { STANDARD } from "./standard.ts";

const PAGES = [".html", ".twig", ".erb", ".cshtml", ".ejs", ".hbs", ".jinja", ".gohtml"];
const BODIES = bodiesInBraces(["statement_block"]);

/** JavaScript and TypeScript. */
export const language: Language = {
  id: "javascript",
  comments: { openers: ["//", "/*"], quotesStrings: true },
  standard: STANDARD,
  grammars: {
    "": "javascript",
    ".js": "javascript",
    // JavaScript's grammar fails on an attribute that is named `class`.
    ".jsx": "tsx",
    ".mjs": "javascript",
    ".cjs": "javascript",
    ".ts": "typescript",
    ".mts": "typescript",
    ".cts": "typescript",
    ".tsx": "tsx",
  },
  embedded: {
    grammar: "typescript",
    code: {
      ".vue": scriptsIn,
      ".svelte": scriptsIn,
      ".astro": astroCode,
      ...Object.fromEntries(PAGES.map((it) => [it, pageCode])),
    },
  },
  bodies: { javascript: BODIES, typescript: BODIES, tsx: BODIES },
  lower: lowerJavaScript,
  names: javaScriptNames,
  classHeader: /\b(?:class|interface(?= \w+(?:<[^{]{0,200}>)?\s+extends)) (\w+)\b([^{]{0,300})\{/g,
  blockScoped: true,
  optionsInObjects: true,
  passesThis: true,
  composesAnnotations: "function",
};
