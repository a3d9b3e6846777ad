// https://setuptools.pypa.io/en/latest/references/keywords.html
import type { Dependency } from "../../inventory/types.ts";
import { declaredAt, type ManifestReader, runtimeFrom, scopeOf } from "./manifest.ts";
import { consoleScript } from "./python.ts";
import { pythonDependency } from "./requirements_txt.ts";
import { ScriptText } from "./script_text.ts";

export const setupPy: ManifestReader = {
  fileName: /^setup\.py$/,
  read(tree, file) {
    const script = new ScriptText(tree.text(file) ?? "", "#");
    // Applications have modules of this name too.
    if (!/\b(setuptools|distutils)\b/.test(script.text)) return undefined;
    const keyword = (key: string) => script.find(new RegExp(`\\b${key} ?= ?(?:"([^"\\n]*)"|'([^'\\n]*)')`));
    const requirements = (key: string, scope: Dependency["scope"]) =>
      stringsOf(script, key).flatMap((it) => pythonDependency(it.text, { scope, ...declaredAt(file, it) }));
    const name = keyword("name").text;
    return {
      name,
      description: keyword("description").text,
      package: name ? { name, ecosystem: "pypi" } : undefined,
      dependencies: [
        ...requirements("install_requires", "runtime"),
        ...requirements("tests_require", "development"),
        ...extras(script, file),
      ],
      runtimes: runtimeFrom("Python", file, keyword("python_requires")),
      entryPoints: stringsOf(script, "console_scripts").flatMap(({ text, line }) =>
        consoleScript(tree, file, text, line)
      ),
    };
  },
};

/** The strings in the list or map that a keyword is given, directly or through one variable. */
function stringsOf(script: ScriptText, key: string) {
  const opening = (name: string) => new RegExp(`\\b${name}["']? ?[=:] ?[[({]`).exec(script.text);
  const variable = script.find(new RegExp(`\\b${key} ?= ?(\\w+)`)).text;
  const match = opening(key) ?? (variable ? opening(variable) : null);
  const start = match ? match.index + match[0].length - 1 : 0;
  return match ? script.strings(start, script.closingBracket(start)) : [];
}

function extras(script: ScriptText, file: string): Dependency[] {
  let group = "";
  return stringsOf(script, "extras_require").flatMap((item) => {
    if (script.text[item.end] === ":") return (group = item.text), [];
    return pythonDependency(item.text, { scope: scopeOf(group), group, ...declaredAt(file, item) });
  });
}
