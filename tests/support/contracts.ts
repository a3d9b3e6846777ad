// Schemas and contracts in one line each, for `tests/contracts`.

const CONSTRAINTS = "minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems pattern";

/**
 * `{id: integer; tag?: string|null = "a"; items: Item{…}[]}`. A named schema is spelled where it first stands, `?` is
 * unknown, and `…` among properties says that there may be more.
 */
export function spelled(schema, all, seen = new Set()) {
  const inner = (part) => spelled(part, all, seen);
  const notes = [
    ...schema.format ? [schema.format] : [],
    ...CONSTRAINTS.split(" ").filter((key) => key in schema).map((key) => `${key} ${schema[key]}`),
    ...["readOnly", "writeOnly", "deprecated"].filter((key) => schema[key]),
  ];
  const fallback = "default" in schema ? ` = ${JSON.stringify(schema.default)}` : "";
  return formOf(schema, all, seen, inner) + (notes.length > 0 ? `(${notes.join("; ")})` : "") + fallback;
}

function formOf(schema, all, seen, inner) {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return seen.has(name) ? name : seen.add(name) && `${name}:${inner(all[name])}`.replace(":{", "{");
  if (schema.anyOf) return schema.anyOf.map(inner).join("|");
  if (schema.enum) return schema.enum.map((it) => JSON.stringify(it)).join("|");
  return [schema.type ?? "?"].flat().map((type) => {
    if (type === "array") {
      return schema.prefixItems ? `[${schema.prefixItems.map(inner).join("; ")}]` : `${inner(schema.items ?? {})}[]`;
    }
    if (type !== "object") return type;
    const fields = Object.entries(schema.properties ?? {})
      .map(([key, it]) => `${key}${schema.required?.includes(key) ? "" : "?"}: ${inner(it)}`);
    const others = schema.additionalProperties ? [`*: ${inner(schema.additionalProperties)}`] : [];
    return `{${[...fields, ...others, ...schema["x-unknown"] ? ["…"] : []].join("; ")}}`;
  }).join("|");
}

/** Each aspect of each contract, as `GET /a takes …`, `gives 200 …`, `has query page: …`, `is required` and `name carries …`. */
export function aspectsOf({ endpoints, events, schemas, gaps }) {
  const body = ({ mediaType, schema }) =>
    (/json|^$/.test(mediaType ?? "") ? "" : ` ${mediaType}`) + (schema ? ` ${spelled(schema, schemas)}` : "");
  return [
    ...endpoints.flatMap(({ method, path, parameters, request, responses = [], authentication }) =>
      [
        ...parameters.filter((it) => it.in !== "path" || it.schema)
          .map((it) => ["has", `${it.in} ${it.name}${it.required ? "" : "?"}: ${spelled(it.schema ?? {}, schemas)}`]),
        ...request ? [["takes", (request.required ? "" : " optional") + body(request)]] : [],
        ...responses.map((it) => ["gives", it.status + body(it)]),
        ["is", authentication.state],
      ].map(([aspect, text]) => ({ aspect, line: `${method} ${path} ${aspect} ${text.trim()}` }))
    ),
    ...events.filter(({ schema }) => schema)
      .map(({ direction, name, schema }) => ({
        aspect: "carries",
        line: `${direction} ${name} carries ${spelled(schema, schemas)}`,
      })),
    ...gaps.filter(({ kind }) => kind === "internal" || kind === "limit").map(({ message }) => ({
      aspect: "gap",
      line: `gap ${message}`,
    })),
  ];
}
