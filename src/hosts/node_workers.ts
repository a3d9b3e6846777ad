// Workers as Node has them. Each runs the script that started it, which then calls `serveJob`.
import { availableParallelism } from "node:os";
import { parentPort, Worker } from "node:worker_threads";
import type { Workers } from "../facts/from_code/workers/workers.ts";

export function nodeWorkers(script: string): Workers {
  return {
    count: availableParallelism() - 1,
    start() {
      const worker = new Worker(new URL(script));
      return Promise.resolve({
        run: (job) =>
          new Promise((resolve, reject) => {
            worker.once("message", resolve).once("messageerror", reject).once("error", reject).once("exit", reject);
            worker.postMessage(job);
          }),
        stop: () => void worker.terminate(),
      });
    },
  };
}

export function serveJob(): void {
  parentPort!.once("message", async (job) => {
    const { runJob } = await import("../facts/from_code/workers/job.ts");
    parentPort!.postMessage(await runJob(job));
  });
}
