// Parameters that are declared by type hints, as FastAPI, Django Ninja and Litestar read them.
import type { Parameter } from "../../inventory/types.ts";
import type { Inputs } from "../../model/facts.ts";
import { inputsRead, typeName } from "../../model/handlers.ts";
import type { Args, Declaration, Operand } from "../../model/views.ts";

const MARKERS = /^(Query|Header|Path|Cookie|Body|Form|File|Depends|Security|Parameter|Dependency)$/;
const INJECTED =
  /^(Request|HttpRequest|Response|WebSocket|BackgroundTasks|HTTPConnection|SecurityScopes|UploadFile|State|\w*Session)$/;
const MAX_DEPTH = 6;

/** A parameter's own type, and the marker in its default or its `Annotated` type, also through an alias. */
function markedType(parameter: Declaration): { type: Operand; marker?: Pick<Args, "name" | "at">; fallback: Operand } {
  const declared = parameter.type;
  const isAnnotated = declared.name === "Annotated" || declared.is("Annotated");
  const [inner = declared, ...notes] = isAnnotated ? declared.typeArgs : [];
  const marker = [...notes, parameter.value].flatMap(({ chain }) => chain).find(({ name }) => MARKERS.test(name));
  // Django Ninja also writes the marker as a generic type.
  const generic = MARKERS.test(inner.name) && inner.typeArgs[0];
  if (generic) {
    return {
      type: generic,
      marker: { name: inner.name, at: () => parameter.value },
      fallback: parameter.value,
    };
  }
  const isDefault = marker !== undefined && parameter.value.chain.length > 0;
  return { type: inner, marker, fallback: isDefault ? marker.at("default", 0) : parameter.value };
}

/** The dependencies that a handler's parameters ask for, as written. */
export function dependenciesOf(handler: Declaration): string[] {
  return handler.parameters.map(markedType).filter(({ marker }) => /^(Depends|Security)$/.test(marker?.name ?? ""))
    .map(({ marker, type }) => marker!.at(0).exists ? marker!.at(0).written : type.written);
}

/** The inputs of a handler and, transitively, of its dependencies. */
export function typedInputs(handler: Declaration | undefined, pathNames: string[], depth = 0): Inputs {
  const inputs = { parameters: [] as Parameter[], body: undefined as string | undefined };
  const declared = handler?.kind === "class"
    ? (handler.member("constructor")?.parameters ?? handler.fields)
    : handler?.parameters;
  for (const [position, parameter] of (depth > MAX_DEPTH ? [] : declared ?? []).entries()) {
    const { type, marker, fallback } = markedType(parameter);
    const model = type.declaration && !type.declaration.base("Enum", "StrEnum", "IntEnum", "TextChoices")
      ? type.declaration
      : undefined;
    const itemModel = type.typeArgs.some(({ declaration }) => declaration?.base("BaseModel", "SQLModel", "Schema"));
    if (/^(Depends|Security)$/.test(marker?.name ?? "")) {
      const given = marker!.at("dependency", 0);
      const target = given.kind === "object"
        ? given.declaration?.member("__call__")
        : (given.exists ? given : type).declaration;
      inputs.parameters.push(...typedInputs(target, pathNames, depth + 1).parameters ?? []);
    } else if (parameter.name === "request" || INJECTED.test(type.name)) {
      inputs.parameters.push(
        ...inputsRead(handler, { traced: [position], query: /^(query_params|GET)$/, header: /^headers$/ }).parameters ??
          [],
      );
    } else if (model && marker?.name === "Query") {
      inputs.parameters.push(...typedInputs(model, pathNames, depth + 1).parameters ?? []);
    } else if (
      /^(Body|Form|File)$/.test(marker?.name ?? "") || ((model || itemModel || /^dict$/i.test(type.name)) && !marker)
    ) {
      inputs.body ??= typeName(type);
    } else if (
      !parameter.has("rest") && !/^(Cookie|Dependency)$/.test(marker?.name ?? "") &&
      !/^(self|model_config)$/.test(parameter.name)
    ) {
      inputs.parameters.push(toParameter(parameter.name, type, marker, fallback, pathNames));
    }
  }
  return inputs;
}

function toParameter(
  name: string,
  type: Operand,
  marker: Pick<Args, "name" | "at"> | undefined,
  fallback: Operand,
  pathNames: string[],
): Parameter {
  const isHeader = marker?.name === "Header" || (marker?.name === "Parameter" && marker.at("header").exists);
  const alias = marker?.at("alias", "header", "query");
  const sent = (alias !== fallback && alias?.word) ||
    (isHeader && marker.at("convert_underscores").flag !== false ? name.replaceAll("_", "-") : name);
  const required = !fallback.exists || fallback.name === "Ellipsis";
  return {
    name: sent,
    in: pathNames.includes(sent) ? "path" : isHeader ? "header" : "query",
    type: typeName(type),
    required,
  };
}
