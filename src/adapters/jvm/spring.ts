import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { accessAnnotations, capitalized, HTTP_VERBS, verbsIn, withPlaceholders } from "../shared/handlers.ts";
import { STRICT_BRACES } from "../shared/path_syntax.ts";
import { describe, implementations, textsOf } from "./annotated.ts";
import { reportGeneratedBase, reportGeneratedHeirs } from "./generated.ts";
import { applicationFor, settingsOf } from "./modules.ts";
import { beanLookup } from "./spring_beans.ts";
import { functionalRoutes } from "./spring_functional.ts";
import { contractOf, inputsOf } from "./spring_inputs.ts";
import {
  CONTEXT_PATHS,
  dispatcherMappings,
  prefixRules,
  reportOwnMappings,
  underDispatcher,
  underPathPrefix,
} from "./spring_prefixes.ts";
import { springSecurity } from "./security/spring_security.ts";
import { reportActuator } from "./actuator.ts";

const MAPPINGS = [
  "RequestMapping",
  ...HTTP_VERBS.flatMap((verb) => [`${capitalized(verb)}Mapping`, `${capitalized(verb)}Exchange`]),
  "HttpExchange",
];
const DATA_REST_CONTROLLERS = ["RepositoryRestController", "BasePathAwareController"];

function verbsOf(mapping: Annotation): string[] {
  return /^(Request|Http)/.test(mapping.name)
    ? verbsIn(mapping.at("method"))
    : [mapping.name.replace(/Mapping|Exchange/, "").toUpperCase()];
}

function addController(app: Router, type: Declaration, cx: Context): void {
  const [shared] = [...type.inherited("RequestMapping", "HttpExchange"), ...type.annotated(...DATA_REST_CONTROLLERS)];
  const group = cx.routes.group(app, textsOf(shared, "path", "url"), { site: shared?.site ?? type.site });
  let hasRoutes = false;
  // Kotlin can map the getter of a property.
  for (const method of [...type.methods, ...type.ownFields.filter((it) => it.annotation(...MAPPINGS))]) {
    const [mapping] = method.inherited(...MAPPINGS);
    if (!mapping) {
      addGraphqlResolver(method, cx);
      continue;
    }
    // The verbs of a class add to those of each method.
    const named = new Set([...verbsOf(mapping), ...shared ? verbsIn(shared.at("method")) : []]);
    const verbs = named.size > 0 ? [...named] : ["ANY"];
    const paths = textsOf(mapping, "path", "url");
    cx.routes.add(group, {
      ...describe(method, mapping),
      ...contractOf(method, [mapping, shared]),
      verbs,
      paths,
      inputs: () => inputsOf(method, verbs, cx),
    });
    hasRoutes = true;
  }
  reportGeneratedBase(type, hasRoutes, cx);
}

/** Starting from concrete controllers keeps the mappings of client interfaces out. */
function scan(program: Program, cx: Context): void {
  const settings = settingsOf(program, cx);
  const mappings = dispatcherMappings(program, cx);
  const annotated = program.classesAnnotated("RestController", "Controller", ...DATA_REST_CONTROLLERS);
  for (const type of implementations(annotated, program)) {
    const basePath = type.annotation(...DATA_REST_CONTROLLERS) ? ["spring.data.rest.base-path"] : [];
    const app = applicationFor(type, settings, [...CONTEXT_PATHS, basePath], cx, STRICT_BRACES);
    addController(underPathPrefix(underDispatcher(app, type, mappings, cx), type, cx), type, cx);
  }
  reportOwnMappings(program, cx);
  for (const project of program.projects) reportActuator(project, cx);
  reportGeneratedHeirs(program, ["*ApiDelegate"], cx);
}

// https://docs.spring.io/spring-graphql/reference/controllers.html
function addGraphqlResolver(method: Declaration, cx: Context): void {
  const mapping = method.annotation("QueryMapping", "MutationMapping", "SubscriptionMapping");
  if (!mapping) return;
  const operation = mapping.name.replace("Mapping", "").toUpperCase();
  cx.resolver(operation, mapping.at("name", "value", 0).word ?? method.name, method, accessAnnotations(method));
}

// https://docs.spring.io/spring-boot/reference/features/external-config.html
function inject(target: Declaration): Text | undefined {
  const text = target.annotation("Value")?.at("value", 0).texts[0];
  if (text) return withPlaceholders(text);
  const prefix = target.type.name === "String" &&
    target.owner?.annotation("ConfigurationProperties")?.at("prefix", "value", 0).word;
  return prefix ? [{ variable: `${prefix}.${target.name}`, fallback: target.value.texts[0] }] : undefined;
}

export const spring: Adapter = {
  name: "Spring MVC and WebFlux",
  docs: "https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-requestmapping.html",
  finds: ["endpoints"],
  covers: ["Spring MVC", "Spring WebFlux"],
  packages: /^org\.springframework/,
  imports: /^import org\.springframework\./,
  triggers: new RegExp(`${functionalRoutes.triggers!.source}|\\.(?:addPathPrefix|setPathPrefixes)\\(`),
  apis: functionalRoutes.apis,
  rules: [...functionalRoutes.rules!, ...prefixRules, beanLookup],
  inject,
  security: springSecurity,
  scan,
};
