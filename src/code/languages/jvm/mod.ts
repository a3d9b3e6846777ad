import type { Language } from "../../ir/language.ts";
import { bodiesInBraces } from "../bodies.ts";
import { lowerJava } from "./lower_java.ts";
import { lowerKotlin } from "./lower_kotlin.ts";
import { jvmNames } from "./names.ts";
import { simplifyKotlin } from "./simplify_kotlin.ts";
import { STANDARD } from "./standard.ts";

/** Java and Kotlin, which see each other's classes. */
export const language: Language = {
  id: "jvm",
  comments: { openers: ["//", "/*"] },
  standard: STANDARD,
  grammars: { ".java": "java", ".kt": "kotlin" },
  simplify: (text, path) => path.endsWith(".kt") ? simplifyKotlin(text) : text,
  bodies: { java: bodiesInBraces(["block", "constructor_body"]) },
  lower: (root, text, path) => path.endsWith(".kt") ? lowerKotlin(root, text, path) : lowerJava(root, text, path),
  names: jvmNames,
  // The header is only looked at, since a match may start in the comment above a class.
  classHeader: /\b(?:class|interface|object|record|enum) (?!class )(\w+)(?=((?:[^{]|(?<=[$#])\{){0,1500}))/g,
  implicitThis: true,
  blockScoped: true,
  overloads: true,
  composesAnnotations: "class",
  scopeFunctions: true,
  generatedGetters: true,
};
