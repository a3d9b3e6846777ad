// https://laravel.com/docs/helpers
import { type Context, rule } from "../../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../../code/adapter/views.ts";
import { joinText } from "../../../code/ir/text.ts";
import { folderOf, joinPath } from "../../../folder/paths.ts";

/** The helpers that give a path in the application, each with its folder. */
const FOLDERS: Record<string, string> = { base_path: "", app_path: "app", module_path: "Modules" };

/** The nearest project that has a file. A package inside an application is a project of its own. */
function projectWith(path: string, cx: Context): string {
  const own = cx.projectOf(cx.file);
  for (let folder = own;; folder = folderOf(folder)) {
    if (cx.files(folder, path).length > 0) return folder;
    if (folder === ".") return own;
  }
}

function pathInApplication({ name, positional }: Call, cx: Context): Operand {
  const parts = positional.flatMap(({ texts }) => ["/", texts[0] ?? ""]);
  return cx.value({ text: joinText(`/${projectWith("bootstrap/app.php", cx)}/${FOLDERS[name]}`, ...parts) });
}

/** `config("app.name")` is a key of what `config/app.php` returns. */
function configured(call: Call, cx: Context): Operand {
  const [name = "", ...keys] = call.at(0).word?.split(".") ?? [];
  const file = `config/${name}.php`;
  const settings = /^[\w-]+$/.test(name) ? cx.include(joinPath(projectWith(file, cx), file)) : cx.value();
  const value = keys.reduce((holder, key) => holder.get(key), settings);
  return [value, call.at(1)].find(({ exists }) => exists) ?? cx.value();
}

function matchingFiles(call: Call, cx: Context): Operand {
  const pattern = call.at(0).word;
  return pattern?.endsWith(".php")
    ? cx.value(cx.files(".", joinPath(pattern)).map((it) => cx.value(`/${it}`)))
    : cx.value();
}

export const helpers = [
  rule(/^glob$|\bFile\.glob$/, "glob", matchingFiles),
  rule(/^\w+$/, Object.keys(FOLDERS).join(" "), pathInApplication),
  rule(/^config$/, "config", configured),
];
