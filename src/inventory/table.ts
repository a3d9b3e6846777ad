/** A map from each name to its row's value. The names of a row have spaces between them. */
export function table<T>(rows: Record<string, T>): Map<string, T> {
  const values = new Map<string, T>();
  for (const names in rows) for (const name of names.split(" ")) values.set(name, rows[names]!);
  return values;
}
