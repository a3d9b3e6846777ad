/** @jsx h */
import { decodeText } from "../../src/folder/decode_text.ts";
import { InventoryError, parseInventory } from "../../src/inventory/parse_inventory.ts";
import type { Inventory } from "../../src/inventory/types.ts";
import { renderHtml } from "../../src/output/formats/html.ts";
import type { Progress } from "../../src/scan.ts";
import { download } from "../viewer/download.ts";
import { h, useEffect, useState } from "../viewer/preact.ts";
import { Viewer } from "../viewer/viewer.tsx";
import type { DocumentKind, Source } from "./messages.ts";
import type { Scanner } from "./scanner.ts";
import { allowWriting, fromDrop, save } from "./sources.ts";
import { Start } from "./start.tsx";

const DOCUMENTS: [DocumentKind, string][] = [
  ["stack", "stack.md"],
  ["context", "the project context"],
  ["index", "the index"],
];

/** The page: the first screen, then the viewer with what only a page that has the folder can do. */
export function App({ scanner, viewer }: { scanner: Scanner; viewer: string }) {
  const [result, setResult] = useState<{ inventory: Inventory; source?: Source }>();
  const [progress, setProgress] = useState<Progress>();
  const [message, setMessage] = useState<{ text: string; isError?: boolean }>();
  const attempt = (work: () => Promise<unknown>) => {
    setMessage(undefined);
    return work().catch((error: Error) => setMessage({ text: error.message, isError: true }));
  };

  const open = (pending: Source | File | Promise<Source | File>) =>
    attempt(async () => {
      const chosen = await pending;
      if (chosen instanceof File) return setResult({ inventory: await readInventory(chosen) });
      scanner.stop("The scan was replaced by another.");
      setResult(undefined);
      setProgress({ phase: "starting", done: 0, total: 0 });
      setResult({ inventory: await scanner.ask("scan", chosen).finally(() => setProgress(undefined)), source: chosen });
    });
  useEffect(() => (scanner.onProgress = setProgress, acceptDrops(open)), []);

  const notice = message && <p class="notice" role={message.isError ? "alert" : "status"}>{message.text}</p>;
  if (!result) {
    return (
      <Start
        open={open}
        notice={notice}
        progress={progress && <Scanning {...progress} onCancel={() => scanner.stop("The scan was cancelled.")} />}
      />
    );
  }

  const { inventory, source } = result;
  const handle = source && "handle" in source ? source.handle : undefined;
  const downloadDocuments = async (kind: DocumentKind) => {
    for (const { path, text } of await scanner.ask("documents", kind, viewer)) download(path.split("/").at(-1)!, text);
  };
  const saveDocuments = async (kind: DocumentKind) => {
    await allowWriting(handle!);
    const files = await scanner.ask("documents", kind, viewer);
    for (const file of files) if (file.status === "written") await save(handle!, file);
    setMessage({
      text: files.map(({ path, status, notices }) => `${path}: ${notices?.join(" ") || status}`).join("\n"),
    });
  };
  const actions = [
    <details
      class="menu"
      key="menu"
      onClick={({ currentTarget, target }) => target instanceof HTMLButtonElement && (currentTarget.open = false)}
    >
      <summary>More</summary>
      <div>
        <button type="button" onClick={() => download(`${inventory.name}.html`, renderHtml(inventory, viewer))}>
          Download this view as HTML
        </button>
        {source &&
          DOCUMENTS.map(([kind, name]) => (
            <button type="button" onClick={() => attempt(() => downloadDocuments(kind))}>Download {name}</button>
          ))}
        {handle &&
          DOCUMENTS.map(([kind, name]) => (
            <button type="button" onClick={() => attempt(() => saveDocuments(kind))}>
              Save {name} into the folder
            </button>
          ))}
        <button type="button" onClick={() => (setResult(undefined), setMessage(undefined))}>Open another folder</button>
      </div>
    </details>,
    // Without a handle, the browser gave only a copy of the files as they were.
    handle && <button type="button" key="rescan" onClick={() => open(source!)}>Rescan</button>,
  ];
  return (
    <Viewer
      {...{ inventory, actions, notice }}
      readLines={source && ((places) => scanner.ask("lines", places))}
    />
  );
}

function Scanning({ phase, done, total, onCancel }: Progress & { onCancel(): void }) {
  return (
    <div>
      <p role="status">Scanning: {phase}{done > 0 && ` (${done.toLocaleString("en")})`}</p>
      <p>
        {total > 0
          ? <progress aria-label="Progress" max={total} value={done} />
          : <progress key="endless" aria-label="Progress" />}
      </p>
      <button type="button" onClick={onCancel}>Cancel</button>
    </div>
  );
}

async function readInventory(file: File): Promise<Inventory> {
  try {
    return await parseInventory(decodeText(new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    throw error instanceof InventoryError ? new Error(`${file.name} is ${error.message}.`) : error;
  }
}

function acceptDrops(open: (dropped: Promise<Source | File>) => void): void {
  const highlight =
    (isOn: boolean) => (event: DragEvent) => (event.preventDefault(), document.body.classList.toggle("dragging", isOn));
  addEventListener("dragover", highlight(true));
  addEventListener("dragleave", highlight(false));
  addEventListener("drop", (event) => (highlight(false)(event), open(fromDrop(event.dataTransfer!))));
}
