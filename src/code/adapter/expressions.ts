// What an adapter sees of a function's code without running it. A helper's parameters stand for what its caller gave.
import type { Evidence, Scalar } from "../../inventory/types.ts";
import type { Declaration, Names, Operand, Type, Where } from "./views.ts";

/** An expression as it is written. */
export interface Expression {
  readonly site: Evidence;
  /** Its last name, and the names of its chain. */
  readonly name: string;
  readonly path: string[];
  readonly type: Type;
  /** The library's value that it stands for, such as `net/http.StatusOK` or `flask.jsonify()`. */
  readonly origin: string | undefined;
  /** A literal, or the string of a constant. */
  readonly constant: Scalar | undefined;
  /** What it may stand for, through variables, branches and the parameters of helpers. Itself where nothing does. */
  readonly sources: Expression[];
  /** The call that it is. */
  readonly call: Invocation | undefined;
  /** What it is a member of. */
  readonly holder: Expression | undefined;
  /** Those of an object's literal. A key is undefined for a spread, and `*` where it is computed. */
  readonly entries: [key: string | undefined, value: Expression][] | undefined;
  /** Those of a list's literal, or the one that a comprehension repeats. */
  readonly items: Expression[] | undefined;
  /** The type that a cast around it, or the variable that it fills, declares. */
  readonly declaredAs: Type | undefined;
  /** What is assigned to it, where it is the target of an assignment. */
  readonly assignedValue: Expression | undefined;
  /** The position of the outermost function's parameter that it is. */
  readonly parameter: number | undefined;
  /** The code of the function that it is or names. */
  readonly code: Code | undefined;
  /** What evaluation makes of it, apart from any caller. */
  readonly value: Operand;
}

/** A call as it is written. */
export interface Invocation {
  readonly name: string;
  readonly site: Evidence;
  /** What is called. */
  readonly callee: Expression;
  readonly receiver: Expression | undefined;
  readonly positional: Expression[];
  readonly named: [string, Expression][];
  /** The first of these arguments that is given. A negative position counts from the end. */
  at(...where: Where[]): Expression | undefined;
  readonly typeArgs: Type[];
  /** The whole call. */
  readonly result: Expression;
  /** The call that is made on its result, in a chain. */
  readonly next: Invocation | undefined;
  /** The project's function that it runs. */
  readonly declaration: Declaration | undefined;
  /** That function's code under these arguments. */
  readonly code: Code | undefined;
  /** Whether the code drops the error that it may give. */
  readonly isTolerated: boolean;
  /** What the nearest branch around it has found to be empty: `token` in `if (!token)` and in `if token == ""`. */
  readonly whenEmpty: Expression[];
  /** The calls of some names that come before it in its own block or one around it, the nearest first. */
  preceding(names: Names): Invocation[];
}

/** The body of a function. */
export interface Code {
  /** What it returns. */
  readonly results: Expression[];
  /** The calls of some names in it, and in the helpers that it hands one of its parameters to. */
  calls(names: Names): Invocation[];
  /** Those in the function alone. */
  ownCalls(names: Names): Invocation[];
  /** Its own members and names of some names, such as `req.body` for `body`. */
  references(names: Names): Expression[];
  /** What it assigns to members of some names. */
  assignedTo(names: Names): Expression[];
}
