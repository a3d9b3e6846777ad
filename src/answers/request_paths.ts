/** Whether `[VERB ]/users/7` reaches the endpoint `VERB /users/{id}`. */
export function reaches(request: string, endpoint: string): boolean {
  const [path = "", verb] = request.split(/\s+/).reverse();
  const [method, template = ""] = endpoint.split(" ");
  const takesVerb = !verb || method === "ANY" || method === verb.toUpperCase();
  if (!takesVerb || !path.startsWith("/")) return false;
  const [given, expected] = [segmentsOf(path.split("?")[0]!), segmentsOf(template)];
  return given.length === expected.length &&
    expected.every((segment, index) => segment.includes("{") || segment === given[index]);
}

/** The segments of a path, in the case in which they are written. */
export function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}
