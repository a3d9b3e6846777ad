import type { Tree } from "../../folder/tree/tree.ts";
import type { Data } from "../../formats/data.ts";
import type { Command, Dependency, EntryPoint, Evidence, Runtime } from "../../inventory/types.ts";
import type { Plugin } from "../project_map.ts";

/** What one manifest file says about its project. */
export interface Manifest {
  name?: string;
  description?: string;
  /** The name under which other projects can depend on this one. */
  package?: { name: string; ecosystem: string };
  dependencies?: Dependency[];
  /** Dependencies that a parent build declares for this project. */
  inherited?: Dependency[];
  plugins?: Plugin[];
  runtimes?: Runtime[];
  commands?: Command[];
  entryPoints?: EntryPoint[];
  workspace?: WorkspaceDeclaration;
  /** The project's folder, where it is not the manifest's. */
  folder?: string;
}

/** A workspace as its file declares it. */
export interface WorkspaceDeclaration {
  tool: string;
  /** Globs of member folders, relative to the file. One that starts with `!` removes members. */
  patterns: string[];
  line: number;
}

/** One kind of manifest. */
export interface ManifestReader {
  /** Tested against the file's name. */
  fileName: RegExp;
  /** True for a file that only groups projects, and does not make its folder one. */
  onlyGroups?: true;
  read(tree: Tree, file: string): Manifest | undefined;
}

/** The evidence of a fact that one line declares. */
export function declaredAt(file: string, { line }: { line: number }): { evidence: Evidence[] } {
  return { evidence: [{ file, line }] };
}

/** The runtime that a value asks for, if it is there. */
export function runtimeFrom(name: string, file: string, { text, line }: Pick<Data, "text" | "line">): Runtime[] {
  return text ? [{ name, constraint: text, ...declaredAt(file, { line }) }] : [];
}

/** A workspace from a list of member patterns, if the list is there. */
export function workspaceFrom(tool: string, members: Data, excluded: string[] = []): WorkspaceDeclaration | undefined {
  const patterns = [...members.texts, ...excluded.map((pattern) => `!${pattern}`)];
  return members.exists ? { tool, patterns, line: members.line } : undefined;
}

const DEVELOPMENT_NAME =
  /(^|[^a-z])(dev|develop|development|tests?|testing|lint|linting|docs?|ci|typing|types|local)($|[^a-z])/i;

/** Whether a group, an extra or a file of this name holds what only developers need. */
export function isDevelopmentName(name: string): boolean {
  return DEVELOPMENT_NAME.test(name);
}

/** The scope of what a group, an extra or a file of this name holds. */
export function scopeOf(name: string): Dependency["scope"] {
  return isDevelopmentName(name) ? "development" : "runtime";
}
