/** @jsx h */
import type { Progress } from "../../src/scan.ts";
import { Notice, useMessage } from "../viewer/parts/notice.tsx";
import { numberText } from "../viewer/parts/text.ts";
import { h, useLayoutEffect } from "../viewer/preact.ts";
import { Viewer } from "../viewer/viewer.tsx";
import { DocumentItems } from "./document_items.tsx";
import type { Scanner } from "./messages.ts";
import { type Choice, useOpening } from "./opening.ts";
import { fromDrop } from "./sources.ts";
import { Start } from "./start.tsx";

/** The page: the first screen, then the viewer with what only a page that has the folder can do. */
export function App({ newScanner, viewer }: { newScanner(): Scanner; viewer: string }) {
  const { message, setMessage: say, attempt } = useMessage();
  const { opened, progress, load, cancel, close } = useOpening(newScanner, say);
  const open = (choice: Choice | Promise<Choice>) => attempt(async () => load(await choice, false));
  useLayoutEffect(() => acceptDrops(open), []);

  const scanning = progress && <Scanning {...progress} onCancel={cancel} />;
  const backToStart = () => (close(), say(undefined));
  const notice = (
    <Notice message={message} onDismiss={opened && (() => say(undefined))}>
      {opened && message?.isError && <button type="button" onClick={backToStart}>Back to the start</button>}
    </Notice>
  );
  if (!opened || scanning) return <Start open={open} notice={notice} progress={scanning} />;

  const { inventory, source, scanner } = opened;
  const actions = [
    // Without a handle, the browser gave only a copy of the files as they were.
    source && "handle" in source && (
      <button type="button" onClick={() => attempt(() => load(source, true))}>Rescan</button>
    ),
    <button type="button" onClick={backToStart}>Open another</button>,
  ];
  return (
    <Viewer
      {...{ inventory, viewer, actions, notice }}
      menuItems={source && <DocumentItems {...{ source, scanner, viewer, attempt, say }} />}
      readLines={source && ((places) => scanner.ask("lines", places))}
    />
  );
}

function Scanning({ phase, done, total, onCancel }: Progress & { onCancel(): void }) {
  return (
    <div>
      <p role="status">Scanning: {phase}{done > 0 && ` (${numberText(done)})`}</p>
      <p>
        {total > 0
          ? <progress aria-label="Progress" max={total} value={done} />
          : <progress key="endless" aria-label="Progress" />}
      </p>
      <button type="button" onClick={onCancel}>Cancel</button>
    </div>
  );
}

function acceptDrops(open: (dropped: Promise<Choice>) => void): void {
  const highlight =
    (isOn: boolean) => (event: DragEvent) => (event.preventDefault(), document.body.classList.toggle("dragging", isOn));
  addEventListener("dragover", highlight(true));
  addEventListener("dragleave", highlight(false));
  addEventListener("drop", (event) => (highlight(false)(event), open(fromDrop(event.dataTransfer!))));
}
