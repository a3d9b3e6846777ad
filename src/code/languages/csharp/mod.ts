import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { razorCode } from "../embedded.ts";
import { lowerCSharp } from "./lower.ts";
import { cSharpNames } from "./names.ts";
import { STANDARD } from "./standard.ts";

export const language: Language = {
  id: "csharp",
  comments: { openers: ["//", "/*"] },
  standard: STANDARD,
  grammars: { ".cs": "csharp" },
  embedded: { grammar: "csharp", code: { ".razor": razorCode } },
  bodies: { csharp: bodiesInBraces(["block"]) },
  lower: lowerCSharp,
  names: cSharpNames,
  classHeader: /\b(?:class|interface|record|struct)(?: |\r?\n {0,40})(?:class |struct )?(\w+)([^{;]{0,1500})/g,
  implicitThis: true,
  blockScoped: true,
  overloads: true,
  composesAnnotations: "class",
  capitalizedMethods: true,
  extensionsOverload: true,
};
