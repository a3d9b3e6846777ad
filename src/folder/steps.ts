// Code that reads a file system is written once, as a generator, and is synchronous wherever the file system is.
import type { MaybePromise } from "./file_system.ts";

/** Work that yields each promise that it has to wait for. */
export type Steps<T> = Generator<Promise<unknown>, T, unknown>;

/** What `await` is to an asynchronous function: `yield* waitFor(value)`. */
export function* waitFor<T>(value: MaybePromise<T>): Steps<T> {
  return value instanceof Promise ? (yield value) as T : value;
}

/** Does the work. The result is a promise only if the work had to wait. */
export function perform<T>(steps: Steps<T>, step = steps.next()): MaybePromise<T> {
  if (step.done) return step.value;
  return step.value.then(
    (value) => perform(steps, steps.next(value)),
    (error) => perform(steps, steps.throw(error)),
  );
}
