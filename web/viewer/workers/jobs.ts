import type { InventoryDiff } from "../../../src/answers/diff/types.ts";
import type { Inventory } from "../../../src/inventory/types.ts";
import type { Format } from "../../../src/output/formats/render.ts";
import { unpack } from "./packed.ts";
import { type Piece, piecesOf } from "./pieces.ts";
import { Remote } from "./remote.ts";

export interface JobRequests {
  take(piece: Piece): Promise<void>;
  render(format: Format, viewer?: string): Promise<Blob>;
  /** `isNewer` says that the file is the later of the two. */
  compare(file: File, isNewer: boolean): Promise<InventoryDiff>;
}

/** Long work on one Inventory. The worker starts, and gets its copy, when it is first needed. */
export class Jobs {
  #started: Promise<Remote<JobRequests>> | undefined;

  constructor(private readonly packed: string, private readonly inventory: Inventory) {}

  async render(format: Format, viewer?: string): Promise<Blob> {
    return (await this.#remote()).ask("render", format, viewer);
  }

  async compare(file: File, isNewer: boolean): Promise<InventoryDiff> {
    return (await this.#remote()).ask("compare", file, isNewer);
  }

  async stop(): Promise<void> {
    (await this.#started)?.stop("Another inventory was opened.");
  }

  #remote(): Promise<Remote<JobRequests>> {
    return this.#started ??= this.#start();
  }

  async #start(): Promise<Remote<JobRequests>> {
    const remote = new Remote<JobRequests>(await unpack(this.packed), "This failed unexpectedly. Reload the page.");
    for (const piece of piecesOf(this.inventory)) await remote.ask("take", piece);
    return remote;
  }
}
