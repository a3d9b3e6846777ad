import type { Parameter } from "../../inventory/types.ts";
import type { Text } from "../../ir/text.ts";
import type { Inputs } from "../../model/facts.ts";
import {
  accessAnnotations,
  capitalized,
  HTTP_VERBS,
  inputsRead,
  typeName,
  verbsIn,
  withPlaceholders,
} from "../../model/handlers.ts";
import type { Context, Model, Program } from "../../model/model.ts";
import type { Annotation, Declaration } from "../../model/views.ts";
import {
  applicationFor,
  concrete,
  describe,
  documentedParameters,
  isOptional,
  isSimple,
  parametersOf,
  textsOf,
  toParameter,
} from "./annotated.ts";
import { addPathPrefix, underPathPrefix } from "./spring_prefixes.ts";
import { functionalRoutes } from "./spring_functional.ts";

const MAPPINGS = [
  "RequestMapping",
  ...HTTP_VERBS.flatMap((verb) => [`${capitalized(verb)}Mapping`, `${capitalized(verb)}Exchange`]),
  "HttpExchange",
];
const PLACES: Record<string, Parameter["in"]> = {
  RequestParam: "query",
  RequestHeader: "header",
  PathVariable: "path",
};
const NOT_FROM_THE_QUERY = [
  "RequestBody",
  "RequestPart",
  "AuthenticationPrincipal",
  "CookieValue",
  "RequestAttribute",
  "SessionAttribute",
  "Value",
];
const CONTEXT_PATHS = [["server.servlet.context-path", "server.context-path", "spring.webflux.base-path"], [
  "spring.mvc.servlet.path",
]];

function verbsOf(mapping: Annotation, fallback: string[]): string[] {
  return /^(Request|Http)/.test(mapping.name)
    ? verbsIn(mapping.at("method"), fallback)
    : [mapping.name.replace(/Mapping|Exchange/, "").toUpperCase()];
}

function parametersFrom(parameter: Declaration, position: number, method: Declaration, isRead: boolean): Parameter[] {
  const { type } = parameter;
  const source = parameter.annotation(...Object.keys(PLACES));
  if (source) {
    const required = source.at("required").flag !== false && !source.at("defaultValue").exists &&
      !isOptional(parameter);
    return /Map$|HttpHeaders|MultipartFile/.test(type.name)
      ? []
      : [toParameter(parameter, PLACES[source.name]!, source, required)];
  }
  if (parameter.annotation(...NOT_FROM_THE_QUERY) || parameter.annotation("Parameter")?.at("hidden").flag) return [];
  const optional = (name: string): Parameter => ({ name, in: "query", required: false });
  if (type.name === "Pageable" || type.name === "Sort") {
    return (type.name === "Sort" ? ["sort"] : ["page", "size", "sort"]).map(optional);
  }
  if (/^(HttpServlet|Web|NativeWeb)Request$/.test(type.name)) {
    return inputsRead(method, { traced: [position], query: /^getParameter(Values)?$/, header: /^getHeader$/ })
      .parameters ?? [];
  }
  if (isSimple(type)) {
    return parameter.annotations.some(({ value }) => value.declaration)
      ? []
      : [toParameter(parameter, "query", undefined, false)];
  }
  // Any other object is filled from the query, or for a form from the body.
  const fields = isRead || parameter.annotation("ParameterObject") ? type.declaration?.fields ?? [] : [];
  return fields.filter((it) => !it.has("static") && isSimple(it.type)).map((it) =>
    toParameter(it, "query", undefined, false)
  );
}

function inputsOf(method: Declaration, verbs: string[]): Inputs {
  const parameters = parametersOf(method);
  const body = parameters.find((it) => it.annotation("RequestBody"));
  return {
    parameters: [
      ...parameters.flatMap((it, position) => parametersFrom(it, position, method, verbs.includes("GET"))),
      ...documentedParameters(method),
    ],
    body: body && typeName(body.type),
  };
}

/** Starting from concrete controllers keeps the mappings of client interfaces out. */
function scan(program: Program, cx: Context): void {
  for (const type of concrete(program.classesAnnotated("RestController", "Controller", "RepositoryRestController"))) {
    const [shared] = type.inherited("RequestMapping", "HttpExchange");
    const base = underPathPrefix(applicationFor(type, cx, ...CONTEXT_PATHS), type, cx);
    const group = cx.routes.group(base, textsOf(shared, "path", "url"), {
      site: shared?.site ?? type.site,
    });
    // Kotlin can map the getter of a property.
    for (const method of [...type.methods, ...type.ownFields.filter((it) => it.annotation(...MAPPINGS))]) {
      const [mapping] = method.inherited(...MAPPINGS);
      const verbs = mapping && verbsOf(mapping, shared ? verbsIn(shared.at("method"), ["ANY"]) : ["ANY"]);
      if (verbs) {
        cx.routes.add(group, {
          ...describe(method, mapping),
          verbs,
          paths: textsOf(mapping, "path", "url"),
          inputs: () => inputsOf(method, verbs),
        });
      } else addGraphqlResolver(method, cx);
    }
    const generated = type.bases.find((base) => /Api$/.test(base.name) && base.kind === "library");
    if (generated) {
      cx.gap(`${type.name} takes its routes from ${generated.name}, which is not in the scanned code`, type.site);
    }
  }
}

// https://docs.spring.io/spring-graphql/reference/controllers.html
function addGraphqlResolver(method: Declaration, cx: Context): void {
  const mapping = method.annotation("QueryMapping", "MutationMapping", "SubscriptionMapping");
  if (mapping) {
    cx.resolver(
      mapping.name.replace("Mapping", "").toUpperCase(),
      mapping.at("name", "value", 0).word ?? method.name,
      method,
      accessAnnotations(method),
    );
  }
}

// https://docs.spring.io/spring-boot/reference/features/external-config.html
function inject(target: Declaration): Text | undefined {
  const text = target.annotation("Value")?.at("value", 0).texts[0];
  if (text) return withPlaceholders(text);
  const prefix = target.type.name === "String" &&
    target.owner?.annotation("ConfigurationProperties")?.at("prefix", "value", 0).word;
  return prefix ? [{ variable: `${prefix}.${target.name}`, fallback: target.value.texts[0] }] : undefined;
}

export const spring: Model = {
  name: "Spring MVC and WebFlux",
  docs: "https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-requestmapping.html",
  finds: ["endpoints"],
  covers: ["Spring MVC", "Spring WebFlux"],
  packages: /^org\.springframework/,
  imports: /^import org\.springframework\./,
  triggers: new RegExp(`${functionalRoutes.triggers!.source}|\\.addPathPrefix\\(`),
  apis: functionalRoutes.apis,
  rules: [...functionalRoutes.rules!, addPathPrefix],
  inject,
  scan,
};
