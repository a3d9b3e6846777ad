import type { Language } from "../../ir/language.ts";
import { INDENTED_BODIES } from "../bodies.ts";
import { lowerPython } from "./lower.ts";
import { pythonNames } from "./names.ts";

export const language: Language = {
  id: "python",
  grammars: { ".py": "python" },
  bodies: { python: INDENTED_BODIES },
  lower: lowerPython,
  names: pythonNames,
  classHeader: /\bclass (\w+)(?:\[[^\]\n]{0,100}\])?\(([^:]{0,1500}):/g,
  runsDecorators: true,
};
