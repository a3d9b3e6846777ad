import { deepStrictEqual } from "node:assert";
import { Buffer } from "node:buffer";
import { memoryFileSystem, scan } from "../mod.ts";
import { SAMPLES } from "./support/samples.ts";

const COMMENT_MARKS = [
  [/\.([jt]sx?|java|kts?|cs|go|rs|prisma|proto|gradle|swift|php)$|go\.mod$/, "//"],
  [/\.(py|rb|ya?ml|toml|properties|graphqls?|tf|conf|txt|cfg)$|(Gem|Docker|Pip)file$/, "#"],
  [/\.sql$/, "--"],
];

/** Puts a comment of some bytes after the first line. */
const withComment = (bytes) => (text, path) => {
  const mark = COMMENT_MARKS.find(([pattern]) => pattern.test(path))?.[1];
  const at = text.indexOf("\n") + 1;
  if (!mark) return text;
  return Buffer.concat([`${text.slice(0, at)}${mark} `, bytes, `\n\n${text.slice(at)}`].map((it) => Buffer.from(it)));
};

const FORMS = {
  "a byte order mark and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "UTF-16 LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  // YAML forbids them.
  "tabs": (text, path) =>
    /\.(ya?ml|md)$/.test(path) ? text : text.replace(/^ +/gm, (it) => "\t".repeat(Math.ceil(it.length / 2))),
  "blank lines": (text, path) => `${path.endsWith(".php") ? "" : "\n"}${text.replace(/(?<=[{};:])\n/g, "\n\n")}\n\n`,
  "no final newline": (text) => text.trimEnd(),
  "a Latin-1 comment": withComment([0x63, 0x61, 0x66, 0xe9]),
  // The second byte of the first character is a backslash.
  "a Shift JIS comment": withComment([0x95, 0x5c, 0x8e, 0xa6]),
};

async function factsOf(files) {
  const { contentHash: _, notes: _notes, ...inventory } = await scan(memoryFileSystem(files));
  return JSON.parse(JSON.stringify(inventory, (key, value) => key === "line" ? undefined : value));
}

for (const [name, files] of Object.entries(SAMPLES)) {
  Deno.test(`${name} gives the same facts however its files are saved`, async () => {
    const expected = await factsOf(files);
    for (const [form, save] of Object.entries(FORMS)) {
      const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text, path)]));
      deepStrictEqual({ form, ...await factsOf(saved) }, { form, ...expected });
    }
  });
}
