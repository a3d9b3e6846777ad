import { groupBy } from "../../../inventory/group_by.ts";
import type { Node } from "../../ir/nodes.ts";
import { captures } from "../declaration_index.ts";
import { Lowerer, type Syntax } from "../lowerer.ts";

/** What surrounds the syntax at hand. */
interface Place {
  /** The type that `Self` stands for. */
  selfType?: string;
  /** The number of inline modules around it. */
  depth: number;
}

/** Knows what the file declares, which says how its paths are to be read. */
export class RustLowerer extends Lowerer {
  readonly #fileModules = new Set(captures(this.source, /\bmod (?:r#)?(\w+);/g));
  readonly #functions = new Set(captures(this.source, /(?:^|\] )(?:pub )?(?:async )?fn (\w+)/gm));
  readonly traits = groupBy(this.source.matchAll(/^impl (\w+) for (\w+)/gm), (match) => match[2]!);
  place: Place = { depth: 0 };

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
    const below = (start: Node) => rest.reduce((of, name) => this.member(of, name), start);
    if (rest.length === 0) return this.name(at, head);
    const start = /^(crate|super|self)$/.test(head) ? [head] : this.#fileModules.has(head) && ["self", head];
    if (start) return this.member(this.import(at, [...start, ...rest.slice(0, -1)].join(".")), rest.at(-1));
    // A path never starts at a function, so `fn rocket()` does not hide the crate in `rocket::build()`.
    return below(this.#functions.has(head) ? this.import(at, head) : this.name(at, head));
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
    const bare = this.text(syntax).replace(/(::)?<(.*>|.*$)/s, "");
    return bare.split("::").map((name) => name.trim().replace(/^r#/, "")).filter(Boolean);
  }
}
