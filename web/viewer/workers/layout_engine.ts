import elkApi, { type ELK, type ElkNode } from "npm:elkjs@0.13.0/lib/elk-api.js";
import { startWorker, unpack } from "./packed.ts";

export type { ElkNode };

// The package's types describe an ES module, and it is CommonJS.
const Elk = elkApi as unknown as new (options: { workerFactory(): Worker; algorithms: string[] }) => ELK;

/** The Eclipse Layout Kernel, in a worker. */
export class LayoutEngine {
  #script: Promise<Blob> | undefined;
  #elk: ELK | undefined;
  #isBusy = false;

  constructor(private readonly packed: string) {}

  /** One diagram is shown at a time, so a new request ends the one before, which then never settles. */
  async layOut(graph: ElkNode): Promise<ElkNode> {
    const script = await (this.#script ??= unpack(this.packed));
    if (this.#isBusy) this.stop();
    this.#elk ??= new Elk({ workerFactory: () => startWorker(script), algorithms: ["layered"] });
    this.#isBusy = true;
    return this.#elk.layout(graph).finally(() => this.#isBusy = false);
  }

  stop(): void {
    this.#elk?.terminateWorker();
    this.#elk = undefined;
  }
}
