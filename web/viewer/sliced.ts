import { useEffect, useMemo, useRef, useState } from "./preact.ts";

const SLICE_MILLISECONDS = 12;
const ITEMS_BETWEEN_PAUSES = 500;

/** Work that yields wherever the browser may be given a turn. */
export type Work<T> = Generator<void, T>;

export function* forEach<T>(items: Iterable<T>, visit: (item: T) => unknown): Work<void> {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % ITEMS_BETWEEN_PAUSES === 0) yield;
  }
}

function runSlice<T>(work: Work<T>): IteratorResult<void, T> {
  const end = performance.now() + SLICE_MILLISECONDS;
  let step = work.next();
  while (!step.done && performance.now() < end) step = work.next();
  return step;
}

/** Like `useMemo`, but long work is spread over many tasks. Until it is done, the result before it stands. */
export function useSliced<T>(start: () => Work<T>, inputs: unknown[]): T | undefined {
  const result = useRef<T | undefined>(undefined);
  const [, setFinished] = useState<Work<T>>();
  const unfinished = useMemo(() => {
    const work = start();
    const step = runSlice(work);
    if (!step.done) return work;
    result.current = step.value;
  }, inputs);
  useEffect(() => {
    if (!unfinished) return;
    // Unlike a timer, a message is not delayed in a tab that is out of sight.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      const step = runSlice(unfinished);
      if (!step.done) return port2.postMessage(0);
      result.current = step.value;
      setFinished(unfinished);
    };
    port2.postMessage(0);
    return () => port1.close();
  }, [unfinished]);
  return result.current;
}
