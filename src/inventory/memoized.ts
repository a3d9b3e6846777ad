/** Makes a function run once for each key. */
export function memoized<T, K = string>(compute: (key: K) => T): (key: K) => T {
  const results = new Map<K, T>();
  return (key) => results.get(key) ?? (results.has(key) ? results : results.set(key, compute(key))).get(key)!;
}
