// Parameters that are declared by type hints, as FastAPI, Django Ninja and Litestar read them.
import type { Input, Inputs } from "../../code/adapter/contract.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import type { Schema } from "../../inventory/types.ts";
import { inputsRead, typeName } from "../shared/handlers.ts";
import { ofHinted } from "./wire/hinted_classes.ts";
import { annotated, type Hint, hintOf } from "./wire/hints.ts";
import { policyOf, wireNames } from "./wire/names.ts";
import { text } from "./wire/plain.ts";
import { pythonWire } from "./wire/values.ts";

const INJECTED =
  /^(Request|HttpRequest|Response|HttpResponse|WebSocket|BackgroundTasks|HTTPConnection|SecurityScopes|State|\w*Session)$/;
const PLAIN_BASES = ["Enum", "StrEnum", "IntEnum", "TextChoices", "IntegerChoices", "str", "int", "UUID"];
const BODY_BASES = ["BaseModel", "SQLModel"];
const REQUEST = { query: /^(query_params|GET)$/, header: /^headers$/, cookie: /^(cookies|COOKIES)$/ };
const MAX_DEPTH = 6;

/** A parameter that is the body, or a part of it. */
export interface BodyPart {
  parameter: Declaration;
  hint: Hint;
}

export interface TypedInputs extends Inputs {
  parameters: Input[];
  parts: BodyPart[];
}

const isDependency = ({ marker }: Hint) => /^(Depends|Security)$/.test(marker?.name ?? "");

/** The parameters of a function, or what a class is made from. */
function parametersOf(callable: Declaration): Declaration[] {
  return callable.kind === "class"
    ? callable.member("constructor")?.parameters ?? callable.fields
    : callable.parameters;
}

/** The dependencies that the parameters of a handler or of another dependency ask for. */
export function dependenciesOf(callable: Declaration): Operand[] {
  return parametersOf(callable).map(hintOf).filter(isDependency).map(dependencyOf);
}

/** Without an argument, the dependency is the parameter's type. */
function dependencyOf({ marker, type }: Hint): Operand {
  const given = marker!.at("dependency", 0);
  return given.exists ? given : type;
}

/** The function or the class that runs when a dependency is called. */
export function callableOf(dependency: Operand): Declaration | undefined {
  return dependency.kind === "object" ? dependency.declaration?.member("__call__") : dependency.declaration;
}

/** The class of a type with fields, as against one that only narrows a plain value. */
export function modelOf({ declaration }: Operand): Declaration | undefined {
  return declaration?.kind === "class" && !declaration.base(...PLAIN_BASES) ? declaration : undefined;
}

export function isUpload(type: Operand): boolean {
  return [type, ...type.typeArgs].some(({ name }) => /^Upload(ed)?File$/.test(name));
}

export function isPasswordForm({ type }: Hint): boolean {
  return type.name.startsWith("OAuth2PasswordRequestForm");
}

/** Whether the framework hands it over by its type or its name. A body may also be called `request`. */
function isInjected({ name }: Declaration, { type }: Hint, model: Declaration | undefined): boolean {
  return INJECTED.test(type.name) || (name === "request" && !model?.base(...BODY_BASES));
}

function isBody({ type, marker }: Hint): boolean {
  if (marker) return /^(Body|Form|File)$/.test(marker.name);
  return /^(dict|Mapping|list|set)$/i.test(type.name) || isUpload(type) || [type, ...type.typeArgs].some(modelOf);
}

/** The inputs of a handler and, transitively, of its dependencies. Without `hasBody`, a list is in the query. */
export function typedInputs(
  handler: Declaration | undefined,
  pathNames: string[],
  { depth = 0, hasBody = true } = {},
): TypedInputs {
  const inputs: TypedInputs = { parameters: [], parts: [] };
  if (!handler || depth > MAX_DEPTH) return inputs;
  const policy = handler.kind === "class" ? policyOf(handler) : undefined;
  const inner = (target: Declaration | undefined, hasBody: boolean) =>
    typedInputs(target, pathNames, { depth: depth + 1, hasBody });
  for (const [position, parameter] of parametersOf(handler).entries()) {
    const hint = hintOf(parameter);
    const [place, model] = [hint.marker?.name, modelOf(hint.type)];
    if (isDependency(hint)) {
      const { parameters, parts } = inner(callableOf(dependencyOf(hint)), true);
      inputs.parameters.push(...parameters, ...libraryParameters(dependencyOf(hint)));
      inputs.parts.push(...parts, ...isPasswordForm(hint) ? [{ parameter, hint }] : []);
    } else if (!place && isInjected(parameter, hint, model)) {
      const read = inputsRead(handler, { ...REQUEST, traced: [position] }).parameters ?? [];
      // Starlette keeps the list of all headers under this name.
      inputs.parameters.push(...read.filter((it) => it.in !== "header" || it.name !== "raw"));
    } else if (model && /^(Query|Header|Cookie|Path)$/.test(place ?? "")) {
      inputs.parameters.push(...inner(model, false).parameters.map((it) => placedIn(place!, it)));
    } else if (!pathNames.includes(parameter.name) && (hasBody || model) && isBody(hint)) {
      inputs.parts.push({ parameter, hint });
      if (!isUpload(hint.type)) inputs.body ??= typeName(hint.type);
    } else if (isSent(parameter, hint)) {
      inputs.parameters.push(toParameter(parameter, hint, wireNames(parameter.name, hint, policy).read, pathNames));
    }
  }
  return inputs;
}

/** A parameter in the query that a library reads. */
export function inQuery(name: string, toSchema: () => Schema = () => text(), required = false): Input {
  return { name, in: "query", required, toSchema };
}

export function countParameter(name: string, fallback?: number): Input {
  return inQuery(name, () => ({ type: "integer", ...fallback !== undefined && { default: fallback } }));
}

// https://uriyyo-fastapi-pagination.netlify.app/learn/tutorial_user_guide/pagination_params/
export function libraryParameters({ origin = "" }: Pick<Operand, "origin">): Input[] {
  if (!origin.startsWith("fastapi_pagination.")) return [];
  if (/LimitOffset(Page|Params)$/.test(origin)) return [countParameter("limit", 50), countParameter("offset", 0)];
  return /\.(Page|Params)$/.test(origin) ? [countParameter("page", 1), countParameter("size", 50)] : [];
}

function isSent(parameter: Declaration, { marker, type }: Hint): boolean {
  return !parameter.has("rest") && !/^(self|model_config|_\w*)$/.test(parameter.name) && type.name !== "ClassVar" &&
    marker?.name !== "Dependency" && !/^(FromDishka|Inject(ed)?)$/.test(type.name);
}

function placedIn(marker: string, parameter: Input): Input {
  if (marker === "Header") return { ...parameter, in: "header", name: parameter.name.replaceAll("_", "-") };
  return marker === "Cookie" ? { ...parameter, in: "cookie" } : parameter;
}

function toParameter(parameter: Declaration, hint: Hint, alias: string, pathNames: string[]): Input {
  const { type, marker } = hint;
  const isIn = (place: string) =>
    marker?.name.toLowerCase() === place || (marker?.name === "Parameter" && marker.at(place).exists);
  const hyphenates = isIn("header") && alias === parameter.name && marker!.at("convert_underscores").flag !== false;
  const sent = marker?.at("header", "query", "cookie").word || (hyphenates ? alias.replaceAll("_", "-") : alias);
  return {
    name: sent,
    in: pathNames.includes(sent) ? "path" : isIn("header") ? "header" : isIn("cookie") ? "cookie" : "query",
    type: typeName(type),
    required: hint.isRequired,
    toSchema: (cx) =>
      annotated(type.exists ? ofHinted(parameter.resolvedType, parameter, pythonWire(cx)) : { type: "string" }, hint),
  };
}
