// Libraries that find files by a pattern, with which an application loads its routers or its models.
import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { joinPath, relativeTo } from "../../folder/paths.ts";

/** Paths are absolute where the pattern is, or where an option asks for that. The program runs in its project's folder. */
function matchingFiles(call: Call, cx: Context): Operand | undefined {
  const options = call.at(1);
  const cwd = options.get("cwd").exists ? options.get("cwd").word : ".";
  const patterns = call.at(0).words;
  if (cwd === undefined || patterns.length === 0) return undefined;
  const folder = cwd.startsWith("/") ? joinPath(cwd) : joinPath(cx.projectOf(cx.file), cwd);
  const filesOf = (pattern: string) => cx.files(pattern.startsWith("/") ? "." : folder, pattern);
  const negated = patterns.filter((it) => it.startsWith("!")).map((it) => it.slice(1));
  const ignored = new Set([...negated, ...options.get("ignore").words].flatMap(filesOf));
  const paths = patterns.filter((it) => !it.startsWith("!")).flatMap((pattern) => {
    const isAbsolute = pattern.startsWith("/") || options.get("absolute").flag;
    return filesOf(pattern).filter((it) => !ignored.has(it)).map((it) =>
      isAbsolute ? `/${it}` : relativeTo(it, folder)
    );
  });
  // A pattern that finds nothing may be meant for built files.
  return paths.length > 0 ? cx.value(paths.map((path) => cx.value(path))) : undefined;
}

export const glob: Adapter = {
  name: "glob, fast-glob and globby",
  docs: "https://github.com/isaacs/node-glob#readme",
  finds: ["endpoints", "models"],
  packages: /^(glob|fast-glob|globby|tinyglobby)$/,
  rules: [
    rule(/^(glob|fast-glob|globby|tinyglobby)\b/, "glob globSync sync fast-glob globby globbySync", matchingFiles),
  ],
};
