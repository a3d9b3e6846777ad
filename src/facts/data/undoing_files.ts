// Which files undo a migration, by their names.
import type { Tree } from "../../folder/tree/tree.ts";

const UNDOING = /(^|[/._-])(down|downgrades?|undo|rollback|revert|drop|uninstall|teardown)([/.]|$)|\/U\d[\d._]*__/i;
/** A word that may only end a title, as in `003_create_drop_down`. */
const LAST_WORD = /[_-](drop[_-]down|down|downgrades?|undo|rollback|revert|drop|uninstall|teardown)(?=\.|$)/i;
const VERSION = /^v?\d[\d._-]{0,40}[_-]/i;
const FLYWAY_VERSION = /^V\d[\d._]{0,40}__/;
const CHANGE = /^(create|add|alter|update|rename|remove|fix)[_-]/i;

/** A file or a folder with such a word undoes, unless it has a migration's title and there is nothing that it undoes. */
export function isUndoing(tree: Tree, path: string): boolean {
  if (!UNDOING.test(path)) return false;
  const names = path.split("/");
  const position = names.findLastIndex((name) => LAST_WORD.test(name));
  if (position < 0) return true;
  const shortened = names.with(position, names[position]!.replace(LAST_WORD, ""));
  if (UNDOING.test(shortened.join("/"))) return true;
  if (/[._-]up\.\w+$/i.test(path)) return false;
  const name = names[position]!;
  const hasTitle = FLYWAY_VERSION.test(name) || /drop[_-]down/i.test(name) || CHANGE.test(name.replace(VERSION, ""));
  return !hasTitle || marksAt(shortened, position).some((mark) => tree.once(forwardMarks).has(mark));
}

/** What a migration shares with the script that undoes it: its name, or its version in the same folder. */
function marksAt(names: string[], position: number): string[] {
  const name = names[position]!;
  const version = VERSION.exec(name)?.[0];
  const stem = name.replace(/([._-]up(grade)?)?(\.[a-z]\w{0,9})?$/i, "");
  return version ? [stem, `${names.slice(0, position).join("/")}/${version}`] : [stem];
}

function forwardMarks({ files }: Tree): Set<string> {
  return new Set(
    files.filter(({ path }) => !UNDOING.test(path)).flatMap(({ path }) => {
      const names = path.split("/");
      return names.flatMap((_, position) => marksAt(names, position));
    }),
  );
}
