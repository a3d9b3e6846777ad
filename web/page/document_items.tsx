/** @jsx h */
/** @jsxFrag Fragment */
import { download } from "../viewer/download.ts";
import type { Message } from "../viewer/parts/notice.tsx";
import { Fragment, h } from "../viewer/preact.ts";
import type { DocumentKind, Scanner, Source } from "./messages.ts";
import { allowWriting, save } from "./sources.ts";

const DOCUMENTS: [DocumentKind, string][] = [
  ["stack", "stack.md"],
  ["context", "the project context"],
  ["index", "the index"],
];

interface Props {
  source: Source;
  scanner: Scanner;
  viewer: string;
  attempt(work: () => Promise<unknown>): void;
  say(message: Message): void;
}

/** The menu's buttons that download the documents of a scanned folder, or save them into it. */
export function DocumentItems({ source, scanner, viewer, attempt, say }: Props) {
  const handle = "handle" in source ? source.handle : undefined;
  async function downloadDocuments(kind: DocumentKind) {
    const file = await scanner.ask("download", kind, viewer);
    download(file.name, file);
  }
  async function saveDocuments(kind: DocumentKind) {
    await allowWriting(handle!);
    const files = await scanner.ask("documents", kind, viewer);
    for (const file of files) if (file.status === "written") await save(handle!, file);
    say({ text: files.map(({ path, status, notices }) => `${path}: ${notices?.join(" ") || status}`).join("\n") });
  }
  return (
    <>
      <hr />
      {DOCUMENTS.map(([kind, name]) => (
        <button type="button" onClick={() => attempt(() => downloadDocuments(kind))}>Download {name}</button>
      ))}
      {handle && <hr />}
      {handle && DOCUMENTS.map(([kind, name]) => (
        <button
          type="button"
          onClick={() => attempt(() => saveDocuments(kind))}
        >
          Save {name} into the folder
        </button>
      ))}
    </>
  );
}
