// https://go.dev/ref/mod#go-mod-file
import { type Line, logicalLines } from "../../formats/lines.ts";
import { declaredAt, type ManifestReader, runtimeFrom } from "./manifest.ts";

export const goMod: ManifestReader = {
  fileName: /^go\.mod$/,
  read(tree, file) {
    const directives = directivesOf(tree.text(file) ?? "");
    const path = directives.find(({ verb }) => verb === "module")?.words[0];
    return {
      name: path?.replace(/\/v\d+$/, "").split("/").at(-1),
      package: path ? { name: path, ecosystem: "go" } : undefined,
      dependencies: directives
        .filter(({ verb, words, text }) => verb === "require" && words[0] && !/\/\/ ?indirect/.test(text))
        .map(({ words: [name, constraint], line }) => (
          { name: name!, constraint, scope: "runtime", ecosystem: "go", ...declaredAt(file, { line }) }
        )),
      runtimes: directives.filter(({ verb }) => verb === "go")
        .flatMap(({ words, line }) => runtimeFrom("Go", file, { text: words[0], line })),
    };
  },
};

export const goWork: ManifestReader = {
  fileName: /^go\.work$/,
  onlyGroups: true,
  read(tree, file) {
    const uses = directivesOf(tree.text(file) ?? "").filter(({ verb }) => verb === "use");
    return { workspace: { tool: "Go", patterns: uses.flatMap(({ words }) => words), line: uses[0]?.line ?? 1 } };
  },
};

/** One directive a line. The lines of a block each get the block's verb. */
function directivesOf(source: string): (Line & { verb: string; words: string[] })[] {
  let block: string | undefined;
  return logicalLines(source, { comment: /^\/\// }).flatMap((line) => {
    const words = line.text.split("//", 1)[0]!.match(/[()]|[^\s"()]+/g) ?? [];
    if (words[1] === "(" && words[2] === ")") return [];
    if (words.at(-1) === "(" || words[0] === ")") {
      block = words[0] === ")" ? undefined : words[0];
      return [];
    }
    return { ...line, verb: block ?? words[0] ?? "", words: block ? words : words.slice(1) };
  });
}
