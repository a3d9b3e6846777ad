// The project's own macros that could declare a fact. Others are left as calls, which costs nothing.
import { groupBy } from "../../../../inventory/group_by.ts";
import type { Sources } from "../../../ir/language.ts";
import { captures } from "../../declaration_index.ts";
import { groupAt, type Token } from "./tokens.ts";

/** One `macro_rules!`. */
export interface Macro {
  name: string;
  file: string;
  start: number;
  end: number;
  rules: Token[];
}

const DEFINITION = /\bmacro_rules! {0,9}(\w{1,100})\s{0,40}(?=[({[])/g;
const INVOKED = /\b(\w{1,100})!/g;
const DECLARES = new RegExp([
  // Types, and named functions and constants.
  String.raw`\b(?:struct|enum|async fn|const|static) (?:\$|\[<)|\bstruct [A-Z]|:item\b`,
  // Routers, handlers and paths.
  String.raw`\.(?:(?:api_)?route|nest|merge|service|configure|mount|at)\w{0,12}\(|\b(?:web|routing|warp)::|Router\b`,
  String.raw`#\[(?:\w{1,20}::)?(?:get|post|put|patch|delete|route|path|oai|endpoint|\$\w{1,40})\(|"/`,
].join("|"));
const MAX_HOPS = 4;

/** All definitions in a file, in order. */
export function macrosIn(file: string, sources: Sources): Macro[] {
  if (!sources.textWithComments(file).includes("macro_rules!")) return [];
  const macros: Macro[] = [];
  for (const { 0: head, 1: name = "", index: start } of sources.text(file).matchAll(DEFINITION)) {
    if (start < (macros.at(-1)?.end ?? 0)) continue;
    const [body, end] = groupAt(sources.textWithComments(file), start + head.length) ?? [];
    if (!body || !end) break;
    macros.push({ name, file, start, end, rules: body.inner! });
  }
  return macros;
}

/** Those that declare something, or invoke one that does, by name. */
export function declaringMacros(macros: Macro[], sources: Sources): Map<string, Macro[]> {
  const bodyOf = ({ file, start, end }: Macro) => sources.text(file).slice(start, end);
  const names = new Set(macros.filter((it) => DECLARES.test(bodyOf(it))).map(({ name }) => name));
  for (let hop = 0, known = 0; hop < MAX_HOPS && known < names.size; hop++) {
    known = names.size;
    for (const it of macros) if (captures(bodyOf(it), INVOKED).some((name) => names.has(name))) names.add(it.name);
  }
  return groupBy(macros.filter(({ name }) => names.has(name)), ({ name }) => name);
}
