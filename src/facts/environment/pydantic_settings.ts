// https://docs.pydantic.dev/latest/concepts/pydantic_settings/
import { type Arg, type BindNode, type CallNode, lastName, type Node } from "../../code/ir/nodes.ts";
import { type Block, blockOf, type SymbolOf } from "../../code/symbols/block.ts";
import { constantOf } from "../../code/symbols/constants.ts";
import { classesIn, type ClassSymbol, filesOfHeirs, supertypesOf } from "../../code/symbols/hierarchy.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import type { VariableRead } from "../findings.ts";
import type { EachFile } from "../from_code/read_declared.ts";

const BASE = "BaseSettings";
const BASE_ORIGIN = /^(pydantic[\w.]*\.)?BaseSettings$/;

/** An option's value, where it is written. */
interface Option {
  value: Node;
  block: Block;
}

/** The variables behind the fields of each settings class. */
export function settingsVariables(s: Symbols, files: string[], eachFile: EachFile): VariableRead[] {
  if (s.language.id !== "python" || !files.some((file) => s.sources.text(file).includes(BASE))) return [];
  const heirs = filesOfHeirs(s, [BASE]);
  const isSettings = (type: ClassSymbol) =>
    heirs.classNames.has(type.name) &&
    supertypesOf(s, type).some(({ target }) => target.kind === "library" && BASE_ORIGIN.test(target.origin));
  const code = new Set(files);
  return eachFile(
    heirs.files.filter((file) => code.has(file)),
    (file) => classesIn(s, file).filter(isSettings).flatMap((type) => variablesOf(s, type)),
  );
}

/** A class reads the fields that it inherits too, under its own prefix. */
function variablesOf(s: Symbols, type: ClassSymbol): VariableRead[] {
  const lineage = [type, ...supertypesOf(s, type).flatMap(({ target }) => target.kind === "class" ? [target] : [])];
  const option = (name: string) => lineage.map((it) => ownOption(it, name)).find(Boolean);
  const [written, casing] = [option("env_prefix"), option("case_sensitive")?.value];
  const prefix = written ? constantOf(s, written.value, written.block) : "";
  const keepsCase = casing?.kind === "literal" && casing.value === true;
  const fields = new Map(lineage.toReversed().flatMap(ownFields).map((field) => [field.name, field]));
  return [...fields.values()].flatMap(({ node, block }) => {
    const alias = aliasOf(node);
    const name = alias ? constantOf(s, alias, block) : prefix === undefined ? undefined : prefix + node.name;
    if (!name) return [];
    const evidence = [{ file: block.file, line: node.line }];
    return { name: keepsCase ? name : name.toUpperCase(), hasDefault: hasDefault(node), evidence };
  });
}

function ownFields(type: ClassSymbol): SymbolOf<"variable">[] {
  const isField = ({ name, type }: BindNode) =>
    type !== undefined && lastName(type) !== "ClassVar" && name !== "model_config" && !name.startsWith("_");
  return [...blockOf(type).declared.values()].flat().flatMap((it) =>
    it.kind === "variable" && isField(it.node) ? [it] : []
  );
}

/** An option stands among a class's keywords, in its `model_config`, or in its class `Config`. */
function ownOption(type: ClassSymbol, name: string): Option | undefined {
  const block = blockOf(type);
  const valueIn = (holder: Block, member: string) => {
    const symbol = holder.declared.get(member)?.at(-1);
    return symbol?.kind === "variable" ? symbol.node.value : undefined;
  };
  const config = block.declared.get("Config")?.at(-1);
  const value = keyed([...type.node.annotations, valueIn(block, "model_config")].flatMap(argumentsOf), name) ??
    (config?.kind === "class" ? valueIn(blockOf(config), name) : undefined);
  return value && { value, block };
}

function argumentsOf(node: Node | undefined): Arg[] {
  return node?.kind === "call" ? node.args : node?.kind === "record" ? node.entries : [];
}

function keyed(args: Arg[], name: string): Node | undefined {
  return args.find(({ key }) => lastName(key) === name)?.value;
}

function isFieldCall(node: Node | undefined): node is CallNode {
  return node?.kind === "call" && lastName(node) === "Field";
}

/** `Field` is the value, or a part of an `Annotated` type. */
function fieldArguments({ value, type }: BindNode): Arg[] {
  const marks = type && "typeArgs" in type ? type.typeArgs ?? [] : [];
  return [value, ...marks].filter(isFieldCall).flatMap(argumentsOf);
}

/** Of several choices, the first. */
function aliasOf(field: BindNode): Node | undefined {
  const alias = ["validation_alias", "alias", "env"].map((name) => keyed(fieldArguments(field), name)).find(Boolean);
  return alias?.kind === "call" ? alias.args[0]?.value : alias?.kind === "list" ? alias.items[0]?.value : alias;
}

function hasDefault(field: BindNode): boolean {
  if (field.value && !isFieldCall(field.value)) return lastName(field.value) !== "Ellipsis";
  return fieldArguments(field).some(({ key, value }) =>
    (!key || /^default(_factory)?$/.test(lastName(key))) && lastName(value) !== "Ellipsis"
  );
}
