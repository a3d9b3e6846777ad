// The environment variables that code reads. Text chooses what is parsed, and only nodes and their origins decide.
import { type CallNode, lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import { constantOf, originOf } from "../../code/symbols/constants.ts";
import { spotsLeftOut, spotsNear } from "../../code/symbols/hinted_spots.ts";
import { isCalled, type Spot } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { baseName, folderOf, stemOf } from "../../folder/paths.ts";
import { hasInCode } from "../../folder/tree/code_text.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { FileEntry } from "../../inventory/types.ts";
import type { VariableRead } from "../findings.ts";
import type { EachFile } from "../from_code/read_declared.ts";
import { annotatedVariables } from "./annotations.ts";
import { fallbacksOf } from "./fallbacks.ts";
import { READERS, type Readers } from "./readers.ts";
import { schemaVariables } from "./schemas.ts";

const VARIABLE = /^[A-Za-z_]\w{0,200}$/;
const IN_CAPITALS = /^[A-Z][A-Z\d_]{1,200}$/;
/** Methods of the environment that are named without a call. */
const METHOD =
  /^(get|fetch|keys|values|items|entries|size|length|copy|dup|clone|clear|inspect|sort|each\w*|to_\w+|toObject|default)$/;
/** Names so common that the one before them has to be a reader's too. */
const ACCESSOR = /^(get|fetch|getOrDefault)$/;
const MAX_RENAMINGS = 3;

/** Whether a file is the settings of a tool, such as `vite.config.ts`, and may read a variable. */
export function readsVariablesAsTool(tree: Tree, { path, role }: FileEntry): boolean {
  return role === "config" && /\.config\.[cm]?[jt]s$/.test(path) && hasInCode(tree, path, READERS.javascript.hint);
}

export function variablesInCode(s: Symbols, files: string[], eachFile: EachFile): VariableRead[] {
  const finder = new VariableFinder(s, READERS[s.language.id]);
  const reads = new Map<string, VariableRead[]>();
  for (let open = files, round = 0; open.length > 0 && round <= MAX_RENAMINGS; round++) {
    const known = finder.aliases.length;
    eachFile(open, (file) => [reads.set(file, finder.readsIn(file))]);
    const added = finder.aliases.slice(known);
    open = files.filter((file) => added.some((alias) => maySee(s, file, alias)));
  }
  return [...reads.values()].flat();
}

/** Another name for the environment, or for a function that reads it. */
interface Alias {
  name: string;
  file: string;
  /** Whether other files can name it. */
  isShared: boolean;
}

function maySee(s: Symbols, file: string, { name, file: home, isShared }: Alias): boolean {
  if (file === home || !isShared) return file === home;
  const text = s.sources.text(file);
  const module = /^(index|__init__|mod)$/.test(stemOf(home)) ? baseName(folderOf(home)) : stemOf(home);
  return text.includes(name) && (folderOf(file) === folderOf(home) || text.includes(module));
}

/** Matches the origins that end in one of some. */
function endingIn(origins = ""): RegExp {
  return new RegExp(`(?:^|\\.)(?:${origins.replace(/[.$()]/g, "\\$&").replaceAll(" ", "|") || "(?!)"})$`);
}

class VariableFinder {
  readonly aliases: Alias[] = [];
  readonly #object: RegExp;
  readonly #function: RegExp;
  readonly #withDefault: RegExp;
  /** The last names of the readers. No origin is worked out for any other name. */
  readonly #names: Set<string>;
  readonly #aliasNodes = new Set<Node>();

  constructor(private readonly s: Symbols, private readonly readers: Readers) {
    const { objects, functions, withDefault } = readers;
    this.#object = endingIn(objects);
    this.#function = endingIn(functions);
    this.#withDefault = endingIn(withDefault);
    this.#names = new Set([objects, functions, withDefault].join(" ").match(/\w{1,40}(?=(?:\(\))?(?: |$))/g));
  }

  readsIn(file: string): VariableRead[] {
    const { s } = this;
    const hint = this.#hintFor(file);
    const spots = spotsNear(s, file, hint);
    if (spots.length === 0) return [];
    for (const spot of spots) this.#noteAlias(spot);
    const isMention = (node: Node) => node.kind !== "literal" && (this.#isNamedAsReader(node) || this.#isHelper(node));
    const all = this.readers.leavesOutTests ? spots : [...spots, ...spotsLeftOut(s, file, hint, spots, isMention)];
    const handsOverAll = all.some((spot) => isHandedOver(spot) && this.#is(this.#object, spot));
    return [
      ...all.flatMap((spot) => annotatedVariables(s, spot) ?? this.#readAt(spot) ?? []),
      ...schemaVariables(s, file, spots, handsOverAll),
    ];
  }

  #hintFor(file: string): RegExp {
    const names = this.aliases.filter((alias) => maySee(this.s, file, alias)).map(({ name }) => name);
    if (names.length === 0) return this.readers.hint;
    const uses = `\\b(?:${[...new Set(names)].join("|")})(?:\\??\\.(?:[A-Z_]|get|fetch)|[[(]|;?$)`;
    return new RegExp(`${this.readers.hint.source}|${uses}`, "gm");
  }

  #isNamedAsReader(node: Node): boolean {
    if (node.kind === "op") return node.op === "either" && this.#isNamedAsReader(node.operands[0]!);
    const name = lastName(node);
    if (!this.#names.has(name)) return false;
    const path = ACCESSOR.test(name) ? namePath(node) : [];
    return path.length < 2 || this.#names.has(path.at(-2)!);
  }

  #isHelper(node: Node): boolean {
    return node.kind === "call" && this.readers.helpers?.test(namePath(node).join(".")) === true;
  }

  #is(origins: RegExp, { node, block }: Pick<Spot, "node" | "block">): boolean {
    return this.#isNamedAsReader(node) && origins.test(originOf(this.s, node, block) ?? "");
  }

  /** A variable, an import or a parameter's default may give a reader another name. */
  #noteAlias({ node, block, parent }: Spot): void {
    const holder = parent?.node;
    const declared = holder?.kind === "function" ? holder.params.find(({ value }) => value === node) : holder;
    if (!declared || !("annotations" in declared && "value" in declared) || declared.value !== node) return;
    const isReader = [this.#object, this.#function, this.#withDefault].some((it) => this.#is(it, { node, block }));
    if (!isReader || this.#aliasNodes.has(node)) return;
    this.#aliasNodes.add(node);
    this.#names.add(declared.name);
    const isImported = node.kind === "import" || (node.kind === "member" && node.of.kind === "import");
    const isShared = block.holder?.kind !== "function" && !isImported;
    if (/^\w+$/.test(declared.name)) this.aliases.push({ name: declared.name, file: block.file, isShared });
  }

  #readAt(spot: Spot): VariableRead | undefined {
    const { node, block } = spot;
    const read = this.#variableAt(spot);
    if (!read) return undefined;
    const isDefault = (fallback: Node) =>
      fallback.kind === "literal"
        ? fallback.value !== null || !this.readers.throwsNull
        : fallback.kind !== "return" && !this.#variableAt({ ...spot, node: fallback });
    const hasDefault = read.hasDefault || fallbacksOf(spot).some(isDefault);
    return { name: read.name, hasDefault, evidence: [{ file: block.file, line: node.line }] };
  }

  #variableAt(spot: Spot): Omit<VariableRead, "evidence"> | undefined {
    const { node, block, parent } = spot;
    if (node.kind === "call") return this.#variableOfCall({ ...spot, node });
    if (node.kind !== "member" || node.isResult || isCalled(spot)) return undefined;
    const isWritten = parent?.node.kind === "assign" && parent.node.target === node;
    if (isWritten || !this.#is(this.#object, { node: node.of, block })) return undefined;
    const name = constantOf(this.s, node.key, block) ?? "";
    return VARIABLE.test(name) && !METHOD.test(name) ? { name, hasDefault: false } : undefined;
  }

  #variableOfCall({ node, block }: Spot<CallNode>): Omit<VariableRead, "evidence"> | undefined {
    const takesDefault = this.#is(this.#withDefault, { node: node.callee, block });
    const isKnown = takesDefault || this.#is(this.#function, { node: node.callee, block });
    if (!isKnown && !this.#isHelper(node)) return undefined;
    // A helper may first take the variable that it fills.
    const [given, ...further] = node.args.filter(({ value }) => value.kind !== "op" || value.op !== "address");
    const name = (given && constantOf(this.s, given.value, block)) ?? "";
    if (!(isKnown ? VARIABLE : IN_CAPITALS).test(name)) return undefined;
    const isGiven = further.some(({ key }) => !key || /^(default|fallback)/.test(lastName(key)));
    return { name, hasDefault: isGiven && (takesDefault || !isKnown) };
  }
}

/** Whether a value is an argument or an entry. */
function isHandedOver(spot: Spot): boolean {
  const kind = spot.parent?.node.kind;
  return kind === "record" || (kind === "call" && !isCalled(spot));
}
