import { joinPath, relativeTo, withoutPackageFolders } from "../../folder/paths.ts";
import { codeMatching } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { EntryPoint, FileEntry, Project, Technology } from "../../inventory/types.ts";

/** What a finder of entry points knows about one project. */
export class EntryContext {
  constructor(
    readonly tree: Tree,
    readonly project: Project,
    readonly sources: FileEntry[],
    readonly technologies: Technology[],
    /** Whether the project has endpoints or a server framework. */
    readonly serves: boolean,
  ) {}

  uses(...names: string[]): boolean {
    return this.technologies.some(({ name }) => names.includes(name));
  }

  /** The first of some paths in the project that exists. */
  firstFile(...candidates: string[]): string | undefined {
    return candidates.map((path) => joinPath(this.project.path, path)).find((path) => this.tree.file(path));
  }

  local(path: string): string {
    return relativeTo(path, this.project.path);
  }

  isExample(file: string): boolean {
    return /(^|\/)examples?\//.test(withoutPackageFolders(this.local(file)));
  }

  /** The source files of some languages in which a pattern occurs outside comments, each with its code and first match. */
  search(languages: string[], pattern: RegExp): { file: string; line: number; text: string; match: RegExpExecArray }[] {
    return this.sources.filter((it) => languages.includes(it.language!) && isCode(it)).flatMap(({ path: file }) => {
      const text = codeMatching(this.tree, file, pattern);
      const match = pattern.exec(text);
      return match ? { file, line: text.slice(0, match.index + 1).split("\n").length, text, match } : [];
    });
  }
}

/** An entry point in a file, if there is the file. */
export function entryAt(file: string | undefined, type: EntryPoint["type"], command?: string, line = 1): EntryPoint[] {
  return file ? [{ file, type, command, evidence: [{ file, line }] }] : [];
}
