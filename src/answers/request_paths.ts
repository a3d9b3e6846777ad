import { TAKES_REST } from "../facts/calls/endpoint_index.ts";

/** Of endpoints named like `VERB /users/{id}`, those that `[VERB ]/users/7` reaches. A catch-all gets what no other takes. */
export function reachedBy<T>(request: string, endpoints: T[], nameOf: (endpoint: T) => string): T[] {
  const [path = "", verb] = request.split(/\s+/).reverse();
  if (!path.startsWith("/")) return [];
  const given = segmentsOf(path.split("?")[0]!);
  const fitting = endpoints.flatMap((endpoint) => {
    const [method, template = ""] = nameOf(endpoint).split(" ");
    const route = segmentsOf(template);
    const takesVerb = !verb || method === "ANY" || method === verb.toUpperCase();
    const takesLength = given.length === route.length || (given.length > route.length && isCatchAll(route));
    const fits = takesVerb && takesLength && route.every((segment, index) => fills(given[index]!, segment));
    return fits ? { endpoint, length: route.length } : [];
  });
  const longest = fitting.reduce((most, { length }) => Math.max(most, length), 0);
  return fitting.filter(({ length }) => length === longest).map(({ endpoint }) => endpoint);
}

/** Only its name tells that a parameter takes the rest. One at the root would answer each misspelt path. */
export function isCatchAll(route: string[]): boolean {
  const last = route.at(-1) ?? "";
  return TAKES_REST.test(last) && last !== "{slug}" && route.some((segment) => !segment.includes("{"));
}

/** Whether `7.json` is `{id}.json` with some text for each parameter. */
function fills(given: string, segment: string): boolean {
  const [start = "", ...literals] = segment.split(/\{[^{}]*\}/);
  const end = literals.pop();
  if (end === undefined) return given === segment;
  let taken = start.length;
  for (const literal of literals) {
    const at = given.indexOf(literal, taken + 1);
    if (at < 0) return false;
    taken = at + literal.length;
  }
  return given.startsWith(start) && given.endsWith(end) && taken < given.length - end.length;
}

/** The segments of a path, in the case in which they are written. */
export function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}
