import type { Context } from "../../code/adapter/adapter.ts";

/** A function that works out its answer once in a scan for each key. */
export function remembered<T, K = string>(work: (key: K, cx: Context) => T): (key: K, cx: Context) => T {
  const newAnswers = () => new Map<K, T>();
  return (key, cx) => {
    const answers = cx.state(newAnswers);
    if (!answers.has(key)) answers.set(key, work(key, cx));
    return answers.get(key)!;
  };
}

/** What is worked out once in a scan. */
export function once<T>(work: (cx: Context) => T): (cx: Context) => T {
  const answer = remembered((_, cx) => work(cx));
  return (cx) => answer("", cx);
}
