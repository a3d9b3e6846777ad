import type { Evidence } from "../../inventory/types.ts";
import type { ClassNode, FunctionNode } from "../ir/nodes.ts";
import type { Spot } from "../symbols/spots.ts";

/** A position among a call's positional arguments, or a keyword. */
export type Argument = number | string;

/** Where a call or an annotation that is shaped like a route has its parts. */
export interface RouteShape {
  /** The verbs that its name gives. */
  verbs: string[];
  /** The argument that gives them, where the name does not. */
  verbsAt?: Argument;
  pathAt?: Argument;
  handlerAt?: Argument;
  /** Whether its names mean a route even where its handler cannot be told from data. */
  isTelling: boolean;
}

/** What a shape says about a place, before any value is known. */
export type Shape =
  & (
    | { form: "route call"; route: RouteShape }
    | { form: "route annotation"; route: RouteShape; subject: FunctionNode | ClassNode }
    /** An object or a row with a verb, a path and a handler. */
    | { form: "route entry" }
    /** Declares routes in a way that only an adapter can spell out. `what` is plural, as "REST resources". */
    | { form: "convention"; what: string }
    | { form: "mount"; prefixAt?: Argument; childAt: Argument }
    | { form: "entity"; subject: ClassNode }
    | { form: "message"; subject?: FunctionNode | ClassNode }
  )
  & {
    /** Why it is no fact, where its shape alone shows that. */
    dismissal?: string;
  };

/** A place that looks like the declaration of a fact. It knows no library, so it also sees those without an adapter. */
export type Site = Shape & { spot: Spot; at: Evidence };
