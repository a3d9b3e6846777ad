// Syntax trees are read from the parser's memory, so they are held against the library's own view of them.
import { deepStrictEqual, ok } from "node:assert";
import { readdirSync } from "node:fs";
import { LANGUAGES } from "../src/adapters/language_list.ts";
import { extensionOf } from "../src/folder/paths.ts";
import { Parsers } from "../wasm/parser.ts";
import { FIXTURES, readFixture } from "./support/fixtures.ts";

const FILES = readdirSync(FIXTURES).flatMap((name) => Object.entries(readFixture(name)));
const IN_PLACE = { offsetOf: (index) => index, lineAt: () => 1 };

function compare(own, theirs, fields) {
  const summary = (
    node,
  ) => [node.type, node.startIndex, node.endIndex, node.isNamed, node.isExtra, node.children.length];
  deepStrictEqual(summary(own), summary(theirs));
  for (const name of own.children.length > 0 ? fields : []) {
    const starts = (node) => node.childrenForFieldName(name).map(({ startIndex }) => startIndex);
    deepStrictEqual(starts(own), starts(theirs), `${name} of ${own.type}`);
  }
  own.children.forEach((child, index) => compare(child, theirs.children[index], fields));
}

for (const { names, load } of LANGUAGES) {
  Deno.test(`the syntax trees of ${names.join(" and ")} are the library's`, async () => {
    const [{ language: { grammars } }] = await load();
    const files = FILES.filter(([path]) => path.includes(".") && grammars[extensionOf(path)]);
    const parsers = await Parsers.open(Object.values(grammars));
    ok(files.length > 0);
    for (const [path, text] of files) {
      // The second text has errors, and characters outside ASCII.
      for (const variant of [text, `${text.slice(0, text.length / 2)} é ) 𝒳 ${text.slice(text.length / 2)}`]) {
        const own = parsers.parse(grammars[extensionOf(path)], variant, IN_PLACE);
        const { rootNode, language } = parsers.trees.at(-1);
        compare(own, rootNode, language.fields.filter(Boolean));
      }
    }
    parsers.close();
  });
}
