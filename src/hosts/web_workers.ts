// Workers as Deno and browsers have them. Each runs the script that started it, which then calls `serveJob`.
import type { Job, Report } from "../facts/from_code/workers/job.ts";
import type { Workers } from "../facts/from_code/workers/workers.ts";

const NAME = "reposcan-reader";

interface WorkerScope {
  name?: string;
  onmessage(event: MessageEvent<Job>): void;
  postMessage(message: Report | "ready" | "failed"): void;
}

const scope = globalThis as unknown as WorkerScope;

export function webWorkers(script: string, type: "module" | "classic"): Workers {
  return {
    count: navigator.hardwareConcurrency - 1,
    async start() {
      const worker = new Worker(script, { type, name: NAME });
      const answer = new Promise<Report>((resolve, reject) => {
        worker.addEventListener(
          "message",
          ({ data }) => data === "failed" ? reject() : data !== "ready" && resolve(data),
        );
        worker.addEventListener("messageerror", reject);
        worker.addEventListener("error", (event) => reject(event.preventDefault()));
      });
      // A browser loads a worker only while the thread that made it is idle.
      if (type === "classic") await Promise.race([answer, new Promise((ready) => worker.onmessage = ready)]);
      return { run: (job) => (worker.postMessage(job), answer), stop: () => worker.terminate() };
    },
  };
}

/** Whether `webWorkers` started this thread. */
export function isWebWorker(): boolean {
  return scope.name === NAME;
}

export function serveJob(): void {
  scope.onmessage = ({ data }) => {
    import("../facts/from_code/workers/job.ts")
      .then(async ({ runJob }) => scope.postMessage(await runJob(data)))
      .catch(() => scope.postMessage("failed"));
  };
  scope.postMessage("ready");
}
