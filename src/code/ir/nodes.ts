// The small language that every source language is lowered into. It knows no framework.

/** A lowered file. */
export interface Outline {
  body: Node[];
  /** What an import of the file gives, where that is not simply its top-level names. */
  exports?: Node;
  /** The code around an offset, lowered by itself, from a wide piece to a narrow one. It shows what `body` leaves out. */
  fragmentsAt?(offset: number): Iterable<Node[]>;
}

/** An argument, an item of a list or an entry of a record. */
export interface Arg {
  value: Node;
  key?: Node;
  spread?: boolean;
}

/** What functions, classes, fields and parameters share. */
export interface Declared {
  name: string;
  line: number;
  annotations: Node[];
  /** Such as `static`, `abstract`, `private`, `interface` or `enum`. */
  modifiers: string[];
  /** Offsets in the file's text, with the annotations. */
  start?: number;
  end?: number;
  /** Documentation that is not a comment above the declaration. */
  doc?: string;
  /** Those of a generic class, function or alias. */
  typeParams?: TypeParam[];
}

/** A variable of a generic declaration, such as `T extends Entity = User`. */
export interface TypeParam {
  name: string;
  bound?: Node;
  fallback?: Node;
}

/** A parameter. `rest` takes the remaining positional or named arguments. */
export interface Param extends Declared {
  type?: Node;
  value?: Node;
  rest?: "positional" | "named";
}

/** A function, a method or a closure. Its body is lowered when it is first entered. */
export interface FunctionNode extends Declared {
  kind: "function";
  params: Param[];
  /** The parameter that takes the object of a method or of an extension function. */
  receiver?: Param;
  /** The declared result. */
  type?: Node;
  /** Absent for an abstract method. */
  body?: () => Node[];
  /** Whether the value of the last statement is the result. */
  yieldsLast?: boolean;
}

/**
 * A class, an interface, an enum or a struct. Its members are functions, classes and bindings. A case of an enum is a
 * `static` binding, with its value where it has one, and with its payload as its type.
 */
export interface ClassNode extends Declared {
  kind: "class";
  /** A base may be a call, which holds the arguments of its constructor. */
  bases: Node[];
  members: () => Node[];
  /** The modules around it, where the language nests classes in them. */
  namespace?: string;
  /** The name of its binding, where classes of one name differ by their number of type parameters. */
  boundAs?: string;
}

/**
 * A declaration of a variable or a field, or with the modifier `type` of an alias. A hoisted one is evaluated when it is
 * first read.
 */
export interface BindNode extends Declared {
  kind: "bind";
  type?: Node;
  value?: Node;
  hoisted?: boolean;
}

/** A call, a construction, a macro or an annotation. */
export interface CallNode {
  kind: "call";
  line: number;
  callee: Node;
  args: Arg[];
  isAwaited?: boolean;
  /** Whether the code drops the error that it may give. */
  isTolerated?: boolean;
}

/**
 * An operator. `either` takes its first operand that has a value; `union` is a choice of types; `address` lets other
 * code assign to its operand, as `&x` and `out x` do; `is` tests whether a value is of a type.
 */
export type Operator = "concat" | "either" | "and" | "equals" | "among" | "not" | "union" | "address" | "is";

/** The name of a type that picks from another. Its arguments are that type and the key. */
export const LOOKUP = "indexed";

/** What a name in a type may carry. A list is the name `Array` with one argument. */
export interface Named {
  typeArgs?: Node[];
  isPointer?: boolean;
  /** It names a value, whose type is meant. */
  isQuery?: boolean;
  /** It picks a field of a type by its key. */
  isLookup?: boolean;
}

/** An expression or a statement. */
export type Node =
  | FunctionNode
  | ClassNode
  | BindNode
  | CallNode
  | { line: number }
    & (
      /** `secretName` is the name that a string is bound to, where that shows it to be a secret. */
      | { kind: "literal"; value: string | number | boolean | null; isSymbol?: boolean; secretName?: string }
      /** `original` is the library's own name for an import that the file renames. */
      | { kind: "name"; name: string; original?: string } & Named
      /**
       * `isResult` picks one of several results, where a lone result counts as the first. `isMethod` passes over a field
       * of the same name.
       */
      | { kind: "member"; of: Node; key: Node; isResult?: boolean; isMethod?: boolean } & Named
      | { kind: "op"; op: Operator; operands: Node[] }
      | { kind: "list"; items: Arg[] }
      /** With `of`, the entries are set on a new object of that type, or on the result of that call. */
      | { kind: "record"; of?: Node; entries: Arg[] }
      /** An inline import runs the file's statements here. */
      | { kind: "import"; from: Node; inline?: boolean } & Named
      /** A type without a name. A map has its key and its value; a function has its result last. */
      | { kind: "type"; form: "map" | "tuple" | "function"; parts: Node[] }
      /** A value that the code says is of a type. */
      | { kind: "cast"; value: Node; type: Node }
      /** Makes the members of a value visible as names, or as members of `into`. */
      | { kind: "wildcard"; of: Node; into?: Node }
      | { kind: "assign"; target: Node; value: Node }
      | { kind: "branch"; test: Node; then: Node[]; else: Node[] }
      /** `key` takes the index or the key; `item` the value, or the key where there is no other name. */
      | { kind: "loop"; item: string; key?: string; over: Node; body: Node[] }
      /** Also a throw. `onlyLoop` ends the iteration alone. */
      | { kind: "return"; value?: Node; onlyLoop?: boolean }
      /** Its value is unknown, but the calls inside it are still seen. */
      | { kind: "opaque"; children: Node[]; isCut?: boolean }
    );

/** Whether a node stands for something by a name, which may have type arguments. */
export function isNamed(node: Node): node is Extract<Node, { kind: "name" | "member" | "import" }> {
  return node.kind === "name" || node.kind === "member" || node.kind === "import";
}

/** The last name in `a.b.c`, `a.b.c()` or a qualified import. */
export function lastName(node: Node | undefined): string {
  switch (node?.kind) {
    case "name":
      return node.original ?? node.name;
    case "member":
      return lastName(node.key);
    case "call":
      return lastName(node.callee);
    case "record":
      return lastName(node.of);
    case "cast":
      return lastName(node.value);
    case "import":
      return lastPartOf(lastName(node.from));
    case "literal":
      return typeof node.value === "string" ? node.value : "";
    default:
      return "";
  }
}

/** What follows the last dot or slash of an import or an origin. */
export function lastPartOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1);
}

/** The names of a chain, first to last: `a`, `b` and `c` for `a.b().c`. */
export function namePath(node: Node | undefined): string[] {
  switch (node?.kind) {
    case "member":
      return [...namePath(node.of), lastName(node.key)];
    case "call":
      return namePath(node.callee);
    case "record":
      return namePath(node.of);
    case "cast":
      return namePath(node.value);
    case "import":
      return lastName(node.from).split(/[./]/);
    default:
      return node?.kind === "name" ? [lastName(node)] : [];
  }
}

/** The nodes directly inside one, without the members of a class. */
export function childrenOf(node: Node): Node[] {
  switch (node.kind) {
    case "function":
      return node.body?.() ?? [];
    case "bind":
    case "cast":
    case "return":
      return node.value ? [node.value] : [];
    case "call":
      return [node.callee, ...node.args.map(({ value }) => value)];
    case "member":
      return [node.of, node.key];
    case "op":
      return node.operands;
    case "list":
      return node.items.map(({ value }) => value);
    case "record":
      return node.entries.map(({ value }) => value);
    case "assign":
      return [node.target, node.value];
    case "branch":
      return [node.test, ...node.then, ...node.else];
    case "loop":
      return [node.over, ...node.body];
    case "opaque":
      return node.children;
    default:
      return [];
  }
}

/** The member in which a field with the modifier `case`, which is an object of its enum, has its own name. */
export const CASE_NAME = "#case";

/** Whether a function with these parameters can be called with so many arguments. */
export function canTake(params: Param[], count: number): boolean {
  const required = params.filter(({ value, rest }) => !value && !rest).length;
  return count >= required && (count <= params.length || params.some(({ rest }) => rest));
}
