import type { Progress } from "../../src/scan.ts";
import type { Answer, Requests } from "./messages.ts";

/** The worker, as functions. One that is stopped or has crashed is replaced at the next request. */
export class Scanner {
  onProgress: (progress: Progress) => void = () => {};
  #worker: Worker | undefined;
  #nextId = 0;
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();

  constructor(private readonly script: string) {}

  ask<Name extends keyof Requests>(name: Name, ...args: Parameters<Requests[Name]>): ReturnType<Requests[Name]> {
    return new Promise((resolve, reject) => {
      this.#waiting.set(++this.#nextId, { resolve, reject });
      (this.#worker ??= this.#start()).postMessage({ id: this.#nextId, name, args });
    }) as ReturnType<Requests[Name]>;
  }

  /** Ends the worker at once, and fails what waits for it with this message. */
  stop(message: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.values()) reject(new Error(message));
    this.#waiting.clear();
  }

  #start(): Worker {
    const worker = new Worker(URL.createObjectURL(new Blob([this.script], { type: "text/javascript" })));
    worker.onerror = (event) => {
      event.preventDefault();
      this.stop("The scanner stopped unexpectedly. It has been replaced, so you can try again.");
    };
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if ("progress" in data) return this.onProgress(data.progress);
      if ("error" in data) this.#waiting.get(data.id)?.reject(new Error(data.error));
      else this.#waiting.get(data.id)?.resolve(data.result);
      this.#waiting.delete(data.id);
    };
    return worker;
  }
}
