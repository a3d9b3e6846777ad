import type { Language } from "../../ir/language.ts";
import { lowerPython } from "./lower.ts";
import { pythonNames } from "./names.ts";

export const language: Language = {
  id: "python",
  grammars: { ".py": "python" },
  lower: lowerPython,
  names: pythonNames,
  classHeader: /\bclass (\w+)(?:\[[^\]\n]{0,100}\])?\(([^:]{0,1500}):/g,
  runsDecorators: true,
};
