const PARAMETER = /\{([^{}]*)\}/g;

/** A path without its parameters' names, which a client never sends: `/users/{}`. */
export function pathShape(path: string): string {
  return path.replace(PARAMETER, (parameter, name) => name === "?" ? parameter : "{}");
}

/** The names of a path's parameters, in order. */
export function pathParameters(path: string): string[] {
  return [...path.matchAll(PARAMETER)].map((match) => match[1]!);
}

/** The root keeps its slash. */
export function withoutTrailingSlash(path: string): string {
  return path.replace(/(?<=.)\/$/, "");
}
