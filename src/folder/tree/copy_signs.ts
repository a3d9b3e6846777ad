import type { FileEntry } from "../../inventory/types.ts";
import { baseName, folderOf, foldersUpFrom, isInside } from "../paths.ts";
import type { Hint } from "./places.ts";
import { isCode, ownRoleOf } from "./roles.ts";
import type { Tree } from "./tree.ts";

/** What comes with a library: its licence, or the record of the tool that copied it. */
const LIBRARY_FILE =
  /^(LICEN[CS]E|COPYING|NOTICE)\b|^(modules\.txt|vendor\.txt|autoload\.php|\.cargo-checksum\.json)$/i;
const NOTICE =
  /(copyright|\(c\) \d|©|@license|\blicen[cs]ed? under|\bMIT licen[cs]e|SPDX-License|^\/\*!|^__version__ =|^__license__ =).{0,200}/im;
const HEAD_LENGTH = 2000;
const SAMPLE_SIZE = 50;

/** Tells a copy of someone else's library from the application's own code in a folder such as `vendor`. */
export class CopySigns {
  readonly #libraryFolders = new Map<string, boolean>();
  #ownNotices: Set<string | undefined> | undefined;

  /** `sources` are the files whose paths raise no doubt. */
  constructor(private readonly tree: Tree, private readonly sources: FileEntry[]) {}

  /** Whether a licence, or a manifest below the hint's folder, marks a folder on the way to a file as a library. */
  liesInLibrary(path: string, hint: Hint): boolean {
    return foldersUpFrom(folderOf(path)).filter((folder) => isInside(folder, hint.folder)).some((folder) => {
      if (!this.#libraryFolders.has(folder)) {
        const isMark = ({ path, language }: FileEntry) =>
          LIBRARY_FILE.test(baseName(path)) || (folder !== hint.folder && ownRoleOf(path, language) === "manifest");
        this.#libraryFolders.set(folder, this.tree.filesIn(folder).some(isMark));
      }
      return this.#libraryFolders.get(folder);
    });
  }

  /** Whether a text opens with a notice of copyright or version that the application's own files do not have. */
  hasForeignNotice(text: string): boolean {
    const notice = noticeIn(text);
    return notice !== undefined && !(this.#ownNotices ??= this.#sampleNotices()).has(notice);
  }

  #sampleNotices(): Set<string | undefined> {
    const code = this.sources.filter(isCode);
    const step = Math.ceil(code.length / SAMPLE_SIZE);
    const sample = code.filter((_, index) => index % step === 0);
    return new Set(sample.map(({ path }) => noticeIn(this.tree.text(path, { quietly: true }) ?? "")));
  }
}

/** Without its years, which differ from file to file. */
function noticeIn(text: string): string | undefined {
  return NOTICE.exec(text.slice(0, HEAD_LENGTH))?.[0].replace(/[\d\s,-]/g, "");
}
