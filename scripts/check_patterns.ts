// Fails when a regular expression can be made to run away. recheck looks for each one's worst input, which is then
// tried at the size of the largest file that is read.
import { readdirSync, readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { check } from "npm:recheck@4.5.0";
import ts from "npm:typescript@5.9.3";
import { ROOT } from "./build/run.ts";

const LONGEST = { text: 2 ** 20, path: 4096 };
/** The patterns of these files meet only paths, or what the user typed. */
const MEETS_PATHS =
  /^src\/(folder\/tree\/roles|facts\/agents\/layouts|output\/documents\/((context|stack)\/\w+|index\/sections))\.ts$/;
/** A linear pattern takes a small part of this, and a quadratic one many times as much. */
const MAX_MILLISECONDS = 4000;

interface Pattern {
  source: string;
  flags: string;
  file: string;
}

function literalsIn(file: string): Pattern[] {
  const patterns: Pattern[] = [];
  const visit = (node: ts.Node): void => {
    const [, source, flags] = ts.isRegularExpressionLiteral(node) ? /^\/(.*)\/(\w*)$/.exec(node.text)! : [];
    if (source) patterns.push({ source, flags: flags!, file });
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(ROOT + file, "utf8"), ts.ScriptTarget.Latest));
  return patterns;
}

/** The patterns that are built from text while the fixtures are scanned. A union is as safe as its parts. */
async function builtPatterns(): Promise<Pattern[]> {
  const patterns: Pattern[] = [];
  const original = RegExp;
  globalThis.RegExp = new Proxy(original, {
    construct(target, [text, given]) {
      const caller = new Error().stack!.split("\n")[2]!;
      const [built, file] = [new target(text, given), /src\/[\w/]+\.ts/.exec(caller.split(ROOT)[1] ?? "")?.[0]];
      if (file && !caller.includes("anyOf")) patterns.push({ source: built.source, flags: built.flags, file });
      return built;
    },
  });
  const { openFolder, scan } = await import("../mod.ts");
  for (const name of readdirSync(`${ROOT}fixtures`)) await scan(openFolder(`${ROOT}fixtures/${name}`));
  globalThis.RegExp = original;
  return patterns;
}

/** Why a pattern is not safe; undefined where it is. */
async function faultOf({ source, flags, file }: Pattern): Promise<string | undefined> {
  const result = await check(source, flags, { timeout: 120_000, maxIteration: 4, randomSeed: 1 });
  if (result.status === "safe") return undefined;
  if (result.status === "unknown") return `could not be checked (${result.error.kind})`;
  const { pumps, suffix, pattern: attack } = result.attack;
  const length = (MEETS_PATHS.test(file) ? LONGEST.path : LONGEST.text) / pumps.length;
  const text = pumps.map(({ prefix, pump }) => prefix + pump.repeat(length / pump.length)).join("") + suffix;
  try {
    runInNewContext("text.match(new RegExp(source, flags))", { text, source, flags }, { timeout: MAX_MILLISECONDS });
  } catch {
    return `runs away on ${attack}`;
  }
}

const files = readdirSync(`${ROOT}src`, { recursive: true, encoding: "utf8" }).filter((it) => it.endsWith(".ts"));
const all = [...files.flatMap((file) => literalsIn(`src/${file}`)), ...await builtPatterns()];
// Without an open repetition, the work at each position is bounded.
const repeating = new Map(all.filter(({ source }) => /[*+]|,\}/.test(source)).map((it) => [it.file + it.source, it]));
const open = repeating.values();

await Promise.all(Array.from({ length: navigator.hardwareConcurrency }, async () => {
  for (const pattern of open) {
    const fault = await faultOf(pattern);
    if (!fault) continue;
    console.error(`${pattern.file}: /${pattern.source}/ ${fault}`);
    Deno.exitCode = 1;
  }
}));
console.log(`Checked ${repeating.size} regular expressions.`);
// recheck keeps its own process open.
Deno.exit();
