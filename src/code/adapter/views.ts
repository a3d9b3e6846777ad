// What an adapter sees of a program: values and declarations, never syntax. Each is evaluated when it is asked for.
import type { Evidence, Scalar } from "../../inventory/types.ts";
import type { Text } from "../ir/text.ts";
import type { Tests } from "../symbols/tests_of.ts";
import type { Api } from "./adapter.ts";
import type { Code, Expression } from "./expressions.ts";

/** What a value turned out to be. `absent` is a missing argument, key or type, and also null. */
export type Kind = "absent" | "text" | "scalar" | "list" | "object" | "function" | "class" | "library" | "unknown";

/** A value, or a type. No accessor fails on a wrong shape: it gives nothing, and an adapter needs no checks. */
export interface Operand {
  readonly kind: Kind;
  /** Whether the source gives it at all. Asking evaluates nothing. */
  readonly exists: boolean;
  readonly site: Evidence;
  /** How a fact shows it: the expression, shortened, without literals that could be secrets. Nothing is decided by it. */
  readonly label: string;
  /** The names of its chain: `a`, `b` and `c` for `a.b().c`. */
  readonly path: string[];
  /** Whether it is given by a name or a chain of names, with no call among them. */
  readonly isName: boolean;
  /** What it is written as a member of, or as a method's result: `a.b` for `a.b.c` and for `a.b.c()`. */
  readonly holder: Operand | undefined;
  /** The sides of `a | b`. Any other value is a list of one. */
  readonly choices: Operand[];
  /** The same for `a and b`. */
  readonly conjuncts: Operand[];
  /** Whether it is a list that is written right here. */
  readonly isListLiteral: boolean;
  /** Whether it is a function without a name that is written right here. */
  readonly isAnonymous: boolean;
  /** The type that declarations give the expression, whatever its value. */
  readonly staticType: Type;
  /** The type that it names, where a type is given as a value, as in `response_model=list[User]`. */
  readonly asType: Type;
  /** The expression as it is written, where it is one. */
  readonly expression: Expression | undefined;
  /** The last name in the expression: `List` for `java.util.List<User>`. Asking evaluates nothing. */
  readonly name: string;

  /** Each string that it may be, through lists and alternatives. What is unknown is a hole. */
  readonly texts: Text[];
  /** The string, if it is fully known. */
  readonly word: string | undefined;
  /** The fully known strings among `texts`. */
  readonly words: string[];
  readonly flag: boolean | undefined;
  readonly number: number | undefined;
  /** Whether it is written as a symbol, such as `:show`. Its value is that of the string. */
  readonly isSymbol: boolean;
  /** A list's items, through nested lists and alternatives. Any other value counts as a list of one. */
  readonly items: Operand[];
  /** A list's own items, with nested lists kept whole. */
  readonly elements: Operand[];
  /** An object's keys and values. Those of a class are what was assigned to it outside its body. */
  readonly entries: [string, Operand][];
  get(key: string): Operand;
  /** What is spread into an object and is no object itself, so that `entries` lacks its keys. */
  readonly spreads: Operand[];
  /** The same for one value, under whatever name it is reached. */
  readonly identity: object;

  /** Where a library's value comes from, such as `express.Router()`. */
  readonly origin: string | undefined;
  /** Whether its origin, without the final call, ends in one of these. */
  is(...origins: string[]): boolean;
  /** The library calls that made it, first to last: `varchar` and `notNull` for `varchar().notNull()`. */
  readonly chain: Call[];
  /** The call that made it, whoever defines the callee. Asking does not run that call. */
  readonly call: Args | undefined;
  /** The adapter's state behind a value of an adapted type, for each alternative. */
  states<S>(api: Api<S>): S[];

  /** The function or the class, or an object's class. */
  readonly declaration: Declaration | undefined;
  /** The arguments of a generic type, also through an alias. */
  readonly typeArgs: Operand[];
  /** Whether the type admits null. Its other accessors look through that. */
  readonly isNullable: boolean;
  /** Calls it. Parameters beyond the given arguments get stand-ins. */
  invoke(args?: Operand[], self?: Operand): Operand;
  /** Calls a method of it. */
  send(method: string, args?: Operand[]): Operand;
}

/** A type, with aliases followed and type arguments substituted. Promises and boxes are what they hold. */
export interface Type {
  readonly kind:
    | "named"
    | "parameter"
    | "list"
    | "map"
    | "tuple"
    | "union"
    | "function"
    | "record"
    | "literal"
    | "unknown";
  /** The last name of a named type or a parameter. */
  readonly name: string;
  /** How a fact shows it. */
  readonly label: string;
  /** The other accessors look through that. */
  readonly isNullable: boolean;
  /** A named type's arguments, a list's item, a map's key and value, or the parts of the others. */
  readonly args: Type[];
  readonly origin: string | undefined;
  readonly declaration: Declaration | undefined;
  /** Equal for the same class with the same arguments, wherever it is written. */
  readonly id: string;
  /** The same type without null. */
  readonly nonNull: Type;
  /** The value of a literal. */
  readonly value: Scalar | undefined;
  /** The entries of a record. */
  readonly entries: [string, Type][];
  /** What a named type stands for, as `[]User` does in `type Users []User`. Any other type is itself. */
  readonly underlying: Type;
  /** The value that a type is taken from, as in `typeof schema`, where no declaration gives that a type. */
  readonly subject: Operand | undefined;
  /** The direct bases of a class in whatever form they have, with the arguments that this type gives. */
  readonly bases: Type[];
  /** All that a class extends or implements, the nearest first, with the arguments that this type gives. */
  readonly supertypes: Type[];
  /** The type of a field, or the result of a method, with this type's arguments. */
  typeOf(member: Declaration): Type;
  /** A type that is written inside this one's declaration, with this type's arguments. */
  applied(written: Type): Type;
}

/**
 * Names with spaces between them, such as `"belongsTo morph* bun.BaseModel"`. `*` stands for any letters. `a.b` is the
 * member `b` of something that is called `a`, or whose origin ends so. The keys of entries and arguments are names too.
 * `A::b` is `a.b` in the files that write it so, or rename `A`: it keeps a search for a common `b` cheap.
 */
export type Names = string;

/** A position, or the name of a keyword argument or of a key in an options object. */
export type Where = number | string;

/** The arguments of a call or of an annotation. */
export interface Args {
  /** The called function's own name. */
  readonly name: string;
  readonly site: Evidence;
  readonly label: string;
  readonly path: string[];
  readonly positional: Operand[];
  readonly named: [string, Operand][];
  readonly typeArgs: Operand[];
  /** The same as types. */
  readonly writtenTypes: Type[];
  /** The first of these arguments that is given. A negative position counts from the end. */
  at(...where: Where[]): Operand;
  /** The same argument's `texts`, but one empty text when it is absent or no text. */
  prefixes(...where: Where[]): Text[];
}

/** A call that an adapter answers. */
export interface Call extends Args {
  /** Its `label` without its object, a block at its end, or empty parentheses. */
  readonly ownLabel: string;
  /** Where a library's function comes from, such as `express.static`. */
  readonly origin: string | undefined;
  /** The object whose method is called. */
  readonly receiver: Operand;
  /** What is called, where that is no method. */
  readonly callee: Operand;
  /** Whether it is made only under a test that is not decided. */
  readonly isConditional: boolean;
  /** The function that holds the call. */
  readonly caller: Declaration | undefined;
}

/** An annotation, a decorator or an attribute. */
export interface Annotation extends Args {
  /** Its value: for one that the project defines as a class, the constructed object. */
  readonly value: Operand;
}

/** One use of a traced value: `request.query.page` is the path `query`, `page`. */
export interface Read {
  path: string[];
  /** Present when the last step is called. */
  args?: Args;
  /** The strings that it is compared with. */
  comparedWith?: string[];
}

/** A class, a function, a field or a parameter. */
export interface Declaration {
  readonly kind: "class" | "function" | "field" | "parameter";
  readonly name: string;
  /** With its class or its namespace. */
  readonly qualifiedName: string;
  readonly site: Evidence;
  /** The first paragraph of its documentation. */
  readonly doc: string | undefined;
  /** All of its documentation, with the tags. */
  readonly comment: string | undefined;
  has(...modifiers: string[]): boolean;
  /** Whether its code, its annotations or its types have one of some names. */
  uses(names: Names): boolean;
  /** The calls of some names in its code. They do not run. */
  calls(names: Names): Call[];
  /** Whether its code assigns to a member or an outer variable of some names. */
  assigns(names: Names): boolean;
  /** The strings, numbers and keys that stand in its code. */
  readonly constants: string[];

  /** Its own annotations as written, in order. */
  readonly annotations: Annotation[];
  /** Those of one of these names, also inside annotations that the project composes. */
  annotated(...names: string[]): Annotation[];
  /** The first of `annotated`. */
  annotation(...names: string[]): Annotation | undefined;
  /** `annotated` of the nearest in `lineage` that has any. */
  inherited(...names: string[]): Annotation[];
  /** Itself, then the project's own classes that it extends, or the methods that it overrides, the nearest first. */
  readonly lineage: Declaration[];
  /** For a method without a body, the only one that implements it. */
  readonly implementation: Declaration | undefined;

  /** A field's or a parameter's type, or a function's result. */
  readonly type: Operand;
  /** The same as the class that it was reached through sees it, or as its value shows it where none is declared. */
  readonly resolvedType: Type;
  /** A field's initial value, a parameter's default, or the class or the function itself. */
  readonly value: Operand;
  /** The class that it was reached through. */
  readonly owner: Declaration | undefined;

  readonly parameters: Declaration[];
  /** A function's body as it is written. */
  readonly code: Code | undefined;
  /** A class as a type. */
  readonly asType: Type;
  /** Whether a function has a `return` with a value. It does not run. */
  readonly returnsValue: boolean;
  /** How a function's branches test a member or a variable of a name. */
  testsOf(name: string): Tests;
  /** How a function uses some of its parameters, by position, or some names, by name. */
  reads(...traced: (number | string)[]): Read[];

  /** The names of a generic declaration's type parameters. Asking parses no other file. */
  readonly typeParameters: string[];
  /** The direct bases. */
  readonly bases: Operand[];
  /** The base, at any depth, that has one of these names. */
  base(...names: string[]): Operand | undefined;
  /** The same, with the type arguments that this class gives it through the classes between. */
  supertype(...names: string[]): Type | undefined;
  /** With the inherited ones, each override in place of what it overrides. */
  readonly methods: Declaration[];
  /** With the inherited ones, which come first. */
  readonly fields: Declaration[];
  /** The constants of this type beside it, where a language has those in place of enums. */
  readonly namedValues: Operand[];
  /** Without the inherited ones. */
  readonly ownFields: Declaration[];
  /** A member by name, inherited or not. */
  member(name: string): Declaration | undefined;
  /** An object of the class, as the framework would construct it. */
  readonly instance: Operand;
}
