import { lastName, type Node, type TypeParam } from "../../ir/nodes.ts";
import { Lowerer } from "../lowerer.ts";

export const TYPING_MODULE = /^typing(_extensions)?$/;
/** Elsewhere `parent`, `stem` and `/` are seldom those of a path, and no fact depends on them. */
const FINDS_MODULES = /\b(?:import_module|__import__|iter_modules|walk_packages|import_string)\(/;

/** Python writes types as ordinary expressions, so a file's imports and variables tell which ones are types. */
export class PythonLowerer extends Lowerer {
  /** What the file imports from `typing`, by its name here. The module itself is the empty name. */
  readonly fromTyping = new Map<string, string>();
  /** The variables that `TypeVar` makes. */
  readonly typeVariables = new Map<string, TypeParam>();

  /** Whether the file imports modules by names that it works out, or may hand its folder to a function that does. */
  readonly findsModules: boolean = FINDS_MODULES.test(this.source) ||
    (this.source.includes("Path(__file__)") && /\.(include_router|register_blueprint)\(/.test(this.source));

  /** The name that an expression has in `typing`, if it is from there. */
  nameInTyping(node: Node): string | undefined {
    if (node.kind === "member") return this.nameInTyping(node.of) === "" ? lastName(node) : undefined;
    if (node.kind !== "name") return undefined;
    return this.fromTyping.get(node.name) ?? (this.fromTyping.has("*") ? node.name : undefined);
  }
}
