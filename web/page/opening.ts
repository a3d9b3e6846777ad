// Opening a folder or a saved inventory. Of several that overlap, the last one chosen wins.
import type { Inventory } from "../../src/inventory/types.ts";
import type { Progress } from "../../src/scan.ts";
import type { Message } from "../viewer/parts/notice.tsx";
import { forgetPlace } from "../viewer/place.ts";
import { useRef, useState } from "../viewer/preact.ts";
import { joinPieces, type Piece } from "../viewer/workers/pieces.ts";
import type { Scanner, Source } from "./messages.ts";

export type Choice = Source | File;

interface Opened {
  inventory: Inventory;
  source?: Source;
  scanner: Scanner;
}

const NO_RULES_FROM_ABOVE =
  "This folder has no .git. If it lies inside a repository, a browser cannot read the ignore rules above it, so " +
  "ignored files may be counted. To apply them, open the repository's root and choose the project.";

const CANCELLED = "The scan was cancelled.";

async function receiveInventory(scanner: Scanner): Promise<Inventory> {
  const pieces: Piece[] = [];
  for (let piece; (piece = await scanner.ask("nextPiece"));) pieces.push(piece);
  return joinPieces(pieces);
}

/**
 * `newScanner` makes a worker for each choice, so that what is shown keeps its own until the next has opened. A rescan
 * stays with that worker, which keeps what an edit did not touch.
 */
export function useOpening(newScanner: () => Scanner, say: (message: Message | undefined) => void) {
  const [opened, setOpened] = useState<Opened>();
  const [progress, setProgress] = useState<Progress>();
  const scanners = useRef<{ shown?: Scanner; busy?: Scanner; idle?: Scanner }>({}).current;

  function cancel(): void {
    const { busy, shown } = scanners;
    if (!busy || busy !== shown) return busy?.stop(CANCELLED);
    // This worker still has to quote the lines of what is shown.
    busy.giveUp(CANCELLED);
    busy.ask("abort").catch(() => {});
  }

  function close(): void {
    if (scanners.shown) forgetPlace();
    scanners.shown?.stop("The folder was closed.");
    scanners.shown = scanners.idle = undefined;
    setOpened(undefined);
  }

  async function load(choice: Choice, isRescan: boolean): Promise<void> {
    cancel();
    const scanner = scanners.busy = (isRescan && scanners.idle) || newScanner();
    // A worker whose rescan does not end well may never be free for another.
    if (scanner === scanners.idle) scanners.idle = undefined;
    scanner.onNews = setProgress;
    setProgress({ phase: choice instanceof File ? "reading the inventory" : "starting", done: 0, total: 0 });
    try {
      const source = choice instanceof File ? undefined : choice;
      const scanned =
        await (choice instanceof File ? scanner.ask("read", choice) : scanner.ask("scan", choice, scanner.script));
      const inventory = await receiveInventory(scanner);
      // An address that was pasted before anything was opened is meant for this Inventory.
      if (scanners.shown && !isRescan) forgetPlace();
      if (scanners.shown !== scanner) scanners.shown?.stop("Another folder was opened.");
      scanners.shown = scanners.idle = scanner;
      setOpened({ inventory, source, scanner });
      const mayLackRules = scanned && !scanned.isRepository && !("isExample" in choice);
      if (mayLackRules && !isRescan) say({ text: NO_RULES_FROM_ABOVE });
    } catch (error) {
      if (scanner !== scanners.shown) scanner.stop("It failed.");
      if (scanners.busy === scanner) throw error;
    } finally {
      scanner.onNews = () => {};
      if (scanners.busy === scanner) {
        scanners.busy = undefined;
        setProgress(undefined);
      }
    }
  }

  return { opened, progress, load, cancel, close };
}
