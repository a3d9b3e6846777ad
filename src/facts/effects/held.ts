// What is known of a value without running code, and the calls of a function that this tells apart.
import type { Effects, Form } from "../../code/adapter/effects.ts";
import type { Node } from "../../code/ir/nodes.ts";
import type { Block, CodeSymbol, Referent, SymbolOf } from "../../code/symbols/block.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import type { Bindings, TypeRef } from "../../code/symbols/types.ts";
import type { Catalog, KnownModel } from "./catalog.ts";
import type { Frames } from "./frames.ts";
import type { Vertex } from "./graph.ts";
import type { SqlFiles } from "./sql_files.ts";

/** A function, or a variable whose value is code. */
export type Runnable = SymbolOf<"function" | "variable">;

export interface Held {
  type?: TypeRef;
  /** Whether it is the class, and none of its objects. */
  isClass?: boolean;
  /** Whether no class below its type can be meant. */
  isExact?: boolean;
  /** The call of its constructor, where the arguments say something. */
  made?: Frame;
  model?: KnownModel;
  form?: Form;
  /** Whether only a name suggests the model. */
  isGuess?: boolean;
  /** A string, with holes. */
  text?: string;
  code?: Code;
  /** An object's literal. */
  record?: Place;
  /** The declaration, the module or the library's value that it is named as. */
  referent?: Referent;
}

/** A function with what it was reached through. */
export interface Code {
  symbol: Runnable;
  self?: Held;
  types?: Bindings;
  /** The frame in which a closure was made. */
  outer?: Frame;
}

/** A function under what one kind of call says of its object, its parameters and its type parameters. */
export interface Frame extends Code {
  readonly id: number;
  /** How many frames deep its description is. */
  readonly nesting: number;
  readonly args: ReadonlyMap<CodeSymbol, Held>;
  values?: Map<Node, Held>;
  /** The verb of the request, for a handler. */
  readonly verb?: string;
  result?: Held;
  vertex?: Vertex;
}

export interface Place<N extends Node = Node> {
  node: N;
  block: Block;
  /** Absent outside of functions. */
  frame?: Frame;
}

/** The state of reading one language's effects. */
export interface Reading {
  s: Symbols;
  models: Catalog;
  libraries: Effects[];
  isStore(typeName: string): boolean;
  frames: Frames;
  sqlFiles: SqlFiles;
  /** The values of expressions outside of functions. */
  values: Map<Node, Held>;
  /** What the names in the function that is being read are declared as. */
  declared: Map<Node, { held: Held; frame?: Frame }>;
  /** The call that each closure met so far is handed to. */
  takers: Map<Node, Place>;
  depth: number;
}

export const NOTHING: Held = Object.freeze({});

/** Another node in the same place. */
export function beside<N extends Node>({ block, frame }: Omit<Place, "node">, node: N): Place<N> {
  return { node, block, frame };
}
