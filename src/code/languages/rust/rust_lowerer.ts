import { groupBy } from "../../../inventory/group_by.ts";
import type { Node, TypeParam } from "../../ir/nodes.ts";
import { field, Lowerer, parts, partsOfKind, type Syntax } from "../lowerer.ts";

const MAX_SEGMENTS = 64;
const QUALIFIED = /^scoped_(type_)?identifier$/;

/** What surrounds the syntax at hand. */
interface Place {
  /** The type that `Self` stands for. */
  selfType?: string;
  /** The arguments that the `impl` gives that type. */
  selfArgs?: Syntax[];
  /** Those of the `impl` or the trait. */
  typeParams?: TypeParam[];
  /** The number of inline modules around it. */
  depth: number;
}

/** Knows what the file declares, which says how its paths are to be read. */
export class RustLowerer extends Lowerer {
  readonly #fileModules = new Set<string>();
  /** The functions and the imported macros, at which no path starts. */
  readonly functions = new Set<string>();
  /** The `impl` blocks of the module at hand, by the name of their type. */
  impls = new Map<string, Syntax[]>();
  place: Place = { depth: 0 };

  /** Notes the items of a module before any of them is lowered. */
  survey(module: Syntax | undefined): void {
    const nameOf = (item: Syntax) => this.segments(field(item, "name"))[0] ?? "";
    for (const item of partsOfKind(module, "mod_item")) if (!field(item, "body")) this.#fileModules.add(nameOf(item));
    if (this.place.depth === 0) {
      for (const item of partsOfKind(module, "function_item")) this.functions.add(nameOf(item));
    }
    this.impls = groupBy(partsOfKind(module, "impl_item"), (item) => this.segments(field(item, "type")).at(-1) ?? "");
  }

  within<T>(place: Partial<Place>, lower: () => T): T {
    const outer = this.place;
    this.place = { ...outer, ...place };
    const lowered = lower();
    this.place = outer;
    return lowered;
  }

  /** The value of a path such as `crate::api::router`. */
  pathOf(at: Syntax, written: string[]): Node {
    const [head = "", ...rest] = this.#fromFile(written);
    const { selfType, selfArgs = [] } = this.place;
    if (selfType && written.join() === "Self") return this.withTypeArgs(this.name(at, head), this.each(selfArgs));
    const below = (start: Node) => rest.reduce((of, name) => this.member(of, name), start);
    if (rest.length === 0) return this.name(at, head);
    const start = /^(crate|super|self)$/.test(head) ? [head] : this.#fileModules.has(head) && ["self", head];
    if (start) return this.member(this.import(at, [...start, ...rest.slice(0, -1)].join(".")), rest.at(-1));
    // A path never starts at a function, so `fn rocket()` does not hide the crate in `rocket::build()`.
    return below(this.functions.has(head) ? this.import(at, head) : this.name(at, head));
  }

  /** A path as it would be written outside of the `impl` and the inline modules around it. */
  #fromFile(path: string[]): string[] {
    const { selfType, depth } = this.place;
    if (path[0] === "Self" && selfType) return [selfType, ...path.slice(1)];
    if (depth === 0 || !(path[0] === "super" || (path[0] === "self" && path.length > 1))) return path;
    const rest = path.filter((name) => name !== "super" && name !== "self");
    const levelsUp = path.filter((name) => name === "super").length;
    if (levelsUp < depth && rest.length > 0) return rest;
    return [...levelsUp > depth ? path.slice(depth, levelsUp) : ["self"], ...rest];
  }

  /** The names in a path, without its type arguments. */
  segments(syntax: Syntax | undefined): string[] {
    const names: string[] = [];
    for (let rest = syntax; rest && names.length < MAX_SEGMENTS;) {
      const isQualified = QUALIFIED.test(rest.type);
      const own = isQualified ? field(rest, "name") : rest.children.length === 0 ? rest : undefined;
      if (own) names.unshift(this.text(own).replace(/^r#/, ""));
      rest = isQualified ? field(rest, "path") : field(rest, "type") ?? field(rest, "trait") ?? parts(rest)[0];
    }
    return names;
  }
}
