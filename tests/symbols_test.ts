// What names refer to and what types expressions have, for the small trees in `tests/symbols`. A comment asks of its line:
//   type: T        the type of the variable that the line declares, or of the value that it assigns
//   refers: ID     what the line's outermost call calls: a symbol's ID, or a library's origin
//   uses: PLACES   the other lines that name what the line declares, as `file:line`
//   heirs: NAMES   the classes that extend or implement the line's class, or the IDs of what overrides its method
import { deepStrictEqual, ok } from "node:assert";
import { readdirSync } from "node:fs";
import { memoryFileSystem } from "../mod.ts";
import { LANGUAGES } from "../src/adapters/language_list.ts";
import { idOf } from "../src/code/symbols/block.ts";
import { implementersOf, overridesOf } from "../src/code/symbols/hierarchy.ts";
import { typeOf, typeOfSymbol } from "../src/code/symbols/infer.ts";
import { resolve } from "../src/code/symbols/resolve.ts";
import { EVERYWHERE, spotsIn } from "../src/code/symbols/spots.ts";
import { typeLabel } from "../src/code/symbols/types.ts";
import { usesOf } from "../src/code/symbols/uses.ts";
import { filesOfLanguage, withSymbols } from "../src/facts/from_code/with_symbols.ts";
import { findProjects } from "../src/projects/find_projects.ts";
import { openWithSettings } from "../src/scan.ts";
import { readTrees } from "./support/trees.ts";

const isDeclaration = ({ node }) => /^(bind|function|class)$/.test(node.kind) && !node.name.startsWith("#");
const declared = (spots) => spots.filter(isDeclaration).map(({ node, block }) => block.symbolOf(node))[0];

const QUESTIONS = {
  type(s, spots) {
    const { node, block } = spots.find((it) => isDeclaration(it) || it.node.kind === "assign");
    return typeLabel(node.kind === "assign" ? typeOf(s, node.value, block) : typeOfSymbol(s, block.symbolOf(node)));
  },
  refers(s, spots) {
    const { node, block } = spots.find(({ node }) => node.kind === "call");
    const referent = resolve(s, node.callee, block);
    return referent?.node ? idOf(referent) : referent?.origin ?? "?";
  },
  uses(s, spots) {
    const symbol = declared(spots);
    const places = usesOf(s, symbol).map(({ node, block }) => `${block.file}:${node.line}`);
    return [...new Set(places)].filter((it) => it !== `${symbol.block.file}:${symbol.node.line}`).join(" ");
  },
  heirs(s, spots) {
    const symbol = declared(spots);
    const found = symbol.kind === "class"
      ? implementersOf(s, symbol).map((it) => it.name)
      : overridesOf(s, symbol).map(idOf);
    return found.sort().join(" ");
  },
};

function questionsIn(text) {
  return text.split("\n").flatMap((line, index) => {
    const [, question, expected] = /(?:\/\/|#) (type|refers|uses|heirs): (.*)/.exec(line) ?? [];
    return question ? [{ line: index + 1, question, expected }] : [];
  });
}

for (const list of readdirSync(new URL("symbols/", import.meta.url))) {
  for (const { name, files } of readTrees(`symbols/${list}`)) {
    Deno.test(name, async () => {
      const { tree } = await openWithSettings(memoryFileSystem(files), {});
      const entry = LANGUAGES.find(({ names }) => tree.files.some(({ language }) => names.includes(language)));
      const [{ language }] = await entry.load();
      const paths = filesOfLanguage(tree, entry.names, language);
      const [found, wanted] = [[], []];
      await withSymbols({ tree, map: findProjects(tree) }, language, paths, [], (s) => {
        for (const file of paths) {
          for (const { line, question, expected } of questionsIn(files[file])) {
            const spots = spotsIn(s, file, EVERYWHERE, ({ node }) => node.line === line);
            found.push(`${file}:${line} ${QUESTIONS[question](s, spots)}`);
            wanted.push(`${file}:${line} ${expected}`);
          }
        }
      });
      ok(wanted.length > 0);
      deepStrictEqual(found, wanted);
    });
  }
}
