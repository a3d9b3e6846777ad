// What a field or a variable holds before any code gives it a value. Taking one for empty is wrong where unseen code fills it.
import { field, type Lowerer, type Syntax } from "../lowerer.ts";

/** Such structs are filled by reflection, which no assignment shows. */
const SETTINGS = /(conf|config|configuration|settings)$/i;
const OPTIONS = /(options|opts)$/i;
const ASSIGNMENT = /\.(\w+)(?:, \w+)? \+?= (["A-Z]?)/g;
const ADDRESS = /&(?:\w+\.){0,4}(\w+)[,)]/g;
const RECEIVER = /^func \((?:\w+ )?\*(\w+)/gm;

/** What a file does to names. */
interface Changes {
  /** The fields that are assigned a constant. */
  fixed: Set<string>;
  /** The fields that are assigned anything else, and the fields and variables whose address is taken. */
  open: Set<string>;
  /** The types whose methods can change them. */
  mutable: Set<string>;
}

const changesByFile = new WeakMap<Lowerer, Changes>();

function changesIn(l: Lowerer): Changes {
  const known = changesByFile.get(l);
  if (known) return known;
  const namesBy = (pattern: RegExp) => new Set([...l.source.matchAll(pattern)].map(([, name]) => name!));
  const changes = { fixed: new Set<string>(), open: namesBy(ADDRESS), mutable: namesBy(RECEIVER) };
  for (const [, name, constant] of l.source.matchAll(ASSIGNMENT)) changes[constant ? "fixed" : "open"].add(name!);
  changesByFile.set(l, changes);
  return changes;
}

/** The modifiers that say what a literal which leaves a field out puts there. */
export function zeroOfField(l: Lowerer, declaration: Syntax, name: string, struct: string): string[] {
  const type = l.text(field(declaration, "type"));
  const isOptionalRouter = OPTIONS.test(struct) && /Router|Mux/.test(type);
  if ((type !== "string" && !isOptionalRouter) || field(declaration, "tag") || SETTINGS.test(struct)) return [];
  const { fixed, open, mutable } = changesIn(l);
  const isOpenToOtherPackages = /^[A-Z]/.test(name) && mutable.has(struct);
  if (open.has(name) || isOpenToOtherPackages) return [];
  return [isOptionalRouter ? "starts-null" : "starts-empty", ...fixed.has(name) ? ["assigned"] : []];
}

/** Whether a local variable that is declared without a value is an empty string. */
export function startsEmpty(l: Lowerer, spec: Syntax, name: string): boolean {
  return l.text(field(spec, "type")) === "string" && !changesIn(l).open.has(name);
}
