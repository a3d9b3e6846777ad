/// <reference lib="dom" />
// Functions that run in a worker: the page's half and the worker's.
import { startWorker } from "./packed.ts";

type Functions<T> = { [Name in keyof T]: (...args: never[]) => Promise<unknown> };
type Answer<News> = { news: News } | { id: number; result: unknown } | { id: number; error: string };

/** A worker, as functions. One that is stopped or has crashed is replaced at the next request. */
export class Remote<Requests extends Functions<Requests>, News = never> {
  onNews: (news: News) => void = () => {};
  #worker: Worker | undefined;
  #nextId = 0;
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();

  constructor(readonly script: BlobPart, private readonly crashMessage: string) {}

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
    this.giveUp(message);
  }

  /** Fails what waits for the worker with this message, and lets the worker go on. */
  giveUp(message: string): void {
    for (const { reject } of this.#waiting.values()) reject(new Error(message));
    this.#waiting.clear();
  }

  #start(): Worker {
    const worker = startWorker(this.script);
    worker.onerror = (event) => {
      event.preventDefault();
      this.stop(this.crashMessage);
    };
    worker.onmessage = ({ data }: MessageEvent<Answer<News>>) => {
      if ("news" in data) return this.onNews(data.news);
      if ("error" in data) this.#waiting.get(data.id)?.reject(new Error(data.error));
      else this.#waiting.get(data.id)?.resolve(data.result);
      this.#waiting.delete(data.id);
    };
    return worker;
  }
}

/** In a worker: answers what a `Remote` asks. */
export function serve<Requests extends Functions<Requests>>(requests: Requests): void {
  addEventListener("message", async ({ data: { id, name, args } }) => {
    try {
      postMessage({ id, result: await requests[name as keyof Requests](...args as never[]) });
    } catch (error) {
      postMessage({ id, error: error instanceof Error ? error.message : String(error) });
    }
  });
}

/** In a worker: tells the `Remote` something that it did not ask. */
export function tell(news: unknown): void {
  postMessage({ news });
}
