import type { Grammar } from "../../../wasm/grammars.ts";
import type { Syntax } from "../../../wasm/syntax.ts";
import type { Recall } from "../../folder/recall.ts";
import type { Data } from "../../formats/data.ts";
import type { Comments } from "../../formats/without_comments.ts";
import type { Outline } from "./nodes.ts";

/** Languages that share names, and so are evaluated together. */
export type LanguageId = "javascript" | "python" | "go" | "jvm" | "csharp" | "rust" | "ruby" | "php";

/** What a language may know of the scanned folder. */
export interface Sources {
  /** The language's own files, sorted. Tests and vendored code are not among them. */
  readonly files: readonly string[];
  has(path: string): boolean;
  /** The code, with spaces in the place of its comments. Empty for a file that is absent or unreadable. */
  text(path: string): string;
  /** The same with its comments. */
  textWithComments(path: string): string;
  data(path: string): Data;
  readonly recall: Recall;
  /** The names of the files and folders directly in a folder, whatever their language. */
  namesIn(folder: string): string[];
  projectOf(file: string): string;
  /** The folder of each package that the tree holds, by the name under which it is imported. */
  packages(ecosystem: string): Map<string, string>;
  /** Whether a file's project declares a dependency of a name. */
  dependsOn(file: string, name: string): boolean;
  /** The package that a file's project installs under another name. */
  aliasedPackage(file: string, name: string): string | undefined;
}

/** What a name or an import stands for. */
export type Target =
  /** Something in a library, named by its origin with `.` between the parts. */
  | { external: string }
  /** A file or a folder whose names are its members. */
  | { module: string }
  /** A top-level name of a file, then members of it. */
  | { file: string; path: string[] };

/** How a language finds what is not declared in the file at hand. */
export interface Names {
  /** Undefined for a path of the project's own that leads to no file. `arity` counts the type arguments after it. */
  import(from: string, file: string, arity?: number): Target | undefined;
  /** A name from the package, the namespace or the surroundings. `Type.method` finds a method that stands apart. */
  name?(name: string, file: string): Target | undefined;
  /** A member of a module that the module's own file does not declare. */
  member?(module: string, name: string): Target | undefined;
  /** A member in which a module says what it is called or where it lies. */
  describe?(module: string, name: string): string | string[] | undefined;
  /** The names of a type's methods that stand apart from it, in any file. */
  methods?(typeName: string, file: string): string[];
  /** The extension functions of a name. */
  extensions?(name: string, file: string): Target[];
  /** The other files that hold parts of a class. */
  parts?(className: string, file: string): string[];
}

/** The span of a function's body, and the text that makes a file of it. */
export interface Body {
  start: number;
  end: number;
  prefix: string;
}

/** How the bodies of functions are left out of a file's first parse. */
export interface Bodies {
  /** Their spans, in order and apart. */
  find(text: string): Body[];
  /** The two characters that stand in for one. */
  stub: string;
  /** The kinds of syntax that one may be. */
  kinds: string[];
}

/** What a standard generic type is to the values in it. `same` is a promise or a box, which stands for its content. */
export type Container = "list" | "map" | "nullable" | "same";

/** What a function of a standard library does. The evaluator has one implementation of each. */
export type Builtin =
  | "variable"
  | "format"
  | "joinPaths"
  | "folderOf"
  | "baseName"
  | "extension"
  | "partsOfPath"
  | "relativePath"
  | "fileStatus"
  | "listFolder"
  | "matchFiles"
  | "listModules"
  | "walkModules"
  | "importFiles"
  | "importModule"
  | "importMember"
  | "isOfType"
  | "subclasses"
  | "range"
  | "joinTexts"
  | "concatTexts"
  | "concatLists"
  | "flatten"
  | "mapItems"
  | "enumerate"
  | "zip"
  | "append"
  | "keys"
  | "values"
  | "entries"
  | "fromEntries"
  | "attribute"
  | "url"
  | "urlFromBase"
  | "identity"
  | "second"
  | "partial"
  | "call"
  | "list"
  | "map"
  | "dictionary"
  /** A new list with the items of its argument, if that is one. */
  | "copyOfList"
  | "copyOfMap"
  | "assign"
  /** What the method of strings with this name does, to the first argument. */
  | `text.${string}`;

/**
 * Methods that give the `same` type, one `item` or null, an item for `certain`, or a list of the `items`. One that
 * `visits` hands each item to a closure, one that `maps` gives the closure's results, and one that `flattens` their items.
 */
export type CollectionMethods = Partial<
  Record<"same" | "item" | "certain" | "items" | "visits" | "maps" | "flattens", string>
>;

/** A language's standard library, as far as a scan cares. Names are origins, with spaces between them. */
export interface StandardLibrary {
  functions: Partial<Record<Builtin, string>>;
  /** The objects whose members are the environment's variables. */
  environment?: string;
  /** By their last names. */
  containers?: Partial<Record<Container, string>>;
  /** The methods of lists, and of maps unless those have their own. */
  collectionMethods?: CollectionMethods;
  mapMethods?: CollectionMethods;
  /** Those of a type that holds one value or none. */
  optionalMethods?: CollectionMethods;
}

/** All that is particular to a language. */
export interface Language extends Traits {
  id: LanguageId;
  comments: Comments;
  standard: StandardLibrary;
  /** The grammar for each extension of a file. */
  grammars: Record<string, Grammar>;
  /** How its code is taken out of markup, for each extension of a file. */
  embedded?: { grammar: Grammar; code: Record<string, (text: string) => string> };
  /** Makes a function that gives a file's text with its macros expanded. Each line keeps its number. */
  expander?(written: Sources): (file: string) => string;
  /** Blanks syntax that the grammar does not know. Every other character keeps its place. */
  simplify?(text: string, path: string): string;
  /** Whether a text would make the grammar overwrite its own memory, after which no file could be read. */
  overruns?(text: string): boolean;
  /** For the grammars in which a body can be parsed on its own. */
  bodies?: Partial<Record<Grammar, Bodies>>;
  lower(root: Syntax, text: string, path: string): Outline;
  names(sources: Sources): Names;
  /** Finds each class in a file's text: its name, then the text that names its bases. */
  classHeader?: RegExp;
}

/** Where languages differ in what the same code means. */
export interface Traits {
  /** Whether a bare name can be a member of the object at hand. */
  implicitThis?: boolean;
  /** Whether a block's variables end with it. */
  blockScoped?: boolean;
  /** Whether annotations are functions that run when their target is defined. */
  runsDecorators?: boolean;
  /** The function of a module that is asked for each member which the module lacks. */
  missingMemberHook?: string;
  /** Whether methods stand apart from their type, under the name `Type.method`. */
  detachedMethods?: boolean;
  /** Whether a binding with the modifier `implementation`, in any file, says that its value has its type as a base. */
  detachedImplementations?: boolean;
  /** Whether a library's type with one argument may have the members of that argument, as a smart pointer does. */
  dereferences?: boolean;
  /** Whether a file hands one of its functions to a registry as the program starts. */
  registers?(file: Outline, name: string): boolean;
  /** The usual name of each package that a file's head imports under another, where that is not written with `as`. */
  renamedImports?(head: string): Map<string, string>;
  /** Whether the annotations of a class can name it as `this`. */
  annotationsSeeClass?: boolean;
  /** Whether a class that is joined to a string stands for its full name. */
  classesAreNames?: boolean;
  /** Whether `Post()` calls the method `post`. */
  ignoresCase?: boolean;
  /** Whether methods of one name differ by their parameters. */
  overloads?: boolean;
  /** Whether options are passed in an object or a map, in place of keyword arguments. */
  optionsInObjects?: boolean;
  /** How a project makes an annotation out of others: with a class that has or extends them, or with a function. */
  composesAnnotations?: "class" | "function";
  /** Whether the names of methods start with a capital. */
  capitalizedMethods?: boolean;
  /** Whether an extension may have the name of a library's method, and other parameters. */
  extensionsOverload?: boolean;
  /** Whether a block can run on any object, as with `apply`, and that object can extend other values. */
  scopeFunctions?: boolean;
  /** Whether `getName()` may be written by a generator, for the field `name`. */
  generatedGetters?: boolean;
  /** Whether a method without parameters is a getter, which a call runs just the same. */
  callsGetters?: boolean;
  /** Whether a block with several parameters takes a list apart. */
  spreadsIntoBlocks?: boolean;
  /** Whether a call that fails returns an error, and one that works returns null. */
  returnsErrors?: boolean;
  /** Whether `call` and `apply` take the object first. */
  passesThis?: boolean;
  /** Whether a class is known as `Module::Name`. */
  modulesInNames?: boolean;
}
