// Parameters that are declared by type hints, as FastAPI, Django Ninja and Litestar read them.
import type { Inputs } from "../../code/adapter/contract.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Parameter } from "../../inventory/types.ts";
import { inputsRead, typeName } from "../shared/handlers.ts";

const MARKERS = /^(Query|Header|Path|Cookie|Body|Form|File|Depends|Security|Parameter|Dependency)$/;
const INJECTED =
  /^(Request|HttpRequest|Response|WebSocket|BackgroundTasks|HTTPConnection|SecurityScopes|UploadFile|State|\w*Session)$/;
const PLAIN_BASES = ["Enum", "StrEnum", "IntEnum", "TextChoices", "IntegerChoices", "str", "int", "UUID"];
const BODY_BASES = ["BaseModel", "SQLModel"];
const REQUEST = { query: /^(query_params|GET)$/, header: /^headers$/ };
const MAX_DEPTH = 6;

/** A parameter's own type, the call that says where it comes from, and its default. */
interface Marked {
  type: Operand;
  marker?: Pick<Args, "name" | "at">;
  fallback: Operand;
}

/** The marker is in a parameter's default or its `Annotated` type, also through an alias. */
function markedType({ type: declared, value }: Declaration): Marked {
  const isAnnotated = declared.name === "Annotated" || declared.is("Annotated");
  const [type = declared, ...notes] = isAnnotated ? declared.typeArgs : [];
  // Django Ninja also writes the marker as a generic type.
  const generic = MARKERS.test(type.name) && type.typeArgs[0];
  if (generic) {
    return {
      type: generic,
      marker: { name: type.name, at: (key) => type.get(String(key)) },
      fallback: value,
    };
  }
  const calls = [...notes, value].flatMap(({ chain }) => chain);
  const marker = calls.findLast(({ name }) => MARKERS.test(name));
  const holder = value.chain.find(({ name }) => MARKERS.test(name) || name === "Field");
  return { type, marker, fallback: holder ? holder.at("default", "default_factory", 0) : value };
}

const isDependency = ({ marker }: Marked) => /^(Depends|Security)$/.test(marker?.name ?? "");

/** The dependencies that a handler's parameters ask for, as written. */
export function dependenciesOf(handler: Declaration): string[] {
  return handler.parameters.map(markedType).filter(isDependency).map((it) => dependencyOf(it).label);
}

/** Without an argument, the dependency is the parameter's type. */
function dependencyOf({ marker, type }: Marked): Operand {
  const given = marker!.at("dependency", 0);
  return given.exists ? given : type;
}

/** The function or the class that runs when a dependency is called. */
export function callableOf(dependency: Operand): Declaration | undefined {
  return dependency.kind === "object" ? dependency.declaration?.member("__call__") : dependency.declaration;
}

/** The class of a type with fields, as against one that only narrows a plain value. */
function modelOf({ declaration }: Operand): Declaration | undefined {
  return declaration?.kind === "class" && !declaration.base(...PLAIN_BASES) ? declaration : undefined;
}

function isBody({ type, marker }: Marked): boolean {
  if (marker) return /^(Body|Form|File)$/.test(marker.name);
  const parts = [type, ...type.typeArgs];
  return /^(dict|Mapping|list|set)$/i.test(type.name) || parts.some((it) => modelOf(it) || it.name === "UploadFile");
}

/** The inputs of a handler and, transitively, of its dependencies. Without `hasBody`, a list is in the query. */
export function typedInputs(
  handler: Declaration | undefined,
  pathNames: string[],
  { depth = 0, hasBody = true } = {},
): Inputs {
  const inputs = { parameters: [] as Parameter[], body: undefined as string | undefined };
  if (!handler || depth > MAX_DEPTH) return inputs;
  const declared = handler.kind === "class"
    ? handler.member("constructor")?.parameters ?? handler.fields
    : handler.parameters;
  const inner = (target: Declaration | undefined, hasBody: boolean) =>
    typedInputs(target, pathNames, { depth: depth + 1, hasBody }).parameters ?? [];
  for (const [position, parameter] of declared.entries()) {
    const marked = markedType(parameter);
    const [place, model] = [marked.marker?.name, modelOf(marked.type)];
    if (isDependency(marked)) {
      inputs.parameters.push(...inner(callableOf(dependencyOf(marked)), true));
    } else if (INJECTED.test(marked.type.name) || (parameter.name === "request" && !model?.base(...BODY_BASES))) {
      inputs.parameters.push(...inputsRead(handler, { ...REQUEST, traced: [position] }).parameters ?? []);
    } else if (model && (place === "Query" || place === "Header")) {
      inputs.parameters.push(...inner(model, false).map((it) => place === "Header" ? asHeader(it) : it));
    } else if (!pathNames.includes(parameter.name) && (hasBody || model) && isBody(marked)) {
      inputs.body ??= typeName(marked.type);
    } else if (isSent(parameter, marked)) {
      inputs.parameters.push(toParameter(parameter.name, marked, pathNames));
    }
  }
  return inputs;
}

function isSent(parameter: Declaration, { marker, type }: Marked): boolean {
  return !parameter.has("rest") && !/^(self|model_config|_\w*)$/.test(parameter.name) && type.name !== "ClassVar" &&
    !/^(Cookie|Dependency)$/.test(marker?.name ?? "") && !(marker?.name === "Parameter" && marker.at("cookie").exists);
}

function asHeader(parameter: Parameter): Parameter {
  return { ...parameter, in: "header", name: parameter.name.replaceAll("_", "-") };
}

function toParameter(name: string, { type, marker, fallback }: Marked, pathNames: string[]): Parameter {
  const isHeader = marker?.name === "Header" || (marker?.name === "Parameter" && marker.at("header").exists);
  const hyphenates = isHeader && marker.at("convert_underscores").flag !== false;
  const sent = marker?.at("alias", "header", "query").word || (hyphenates ? name.replaceAll("_", "-") : name);
  return {
    name: sent,
    in: pathNames.includes(sent) ? "path" : isHeader ? "header" : "query",
    type: typeName(type),
    required: (!fallback.exists || fallback.name === "Ellipsis") && !marker?.at("default_factory").exists,
  };
}
