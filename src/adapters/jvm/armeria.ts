import { type Adapter, type Api, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Contract, Input } from "../../code/adapter/contract.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { HOLE } from "../../code/ir/text.ts";
import { kebabCase } from "../../formats/inflection.ts";
import { capitalized, HTTP_VERBS, typeName } from "../shared/handlers.ts";
import { BRACES, regexToPath } from "../shared/path_syntax.ts";
import { statusIn } from "../shared/wire/statuses.ts";
import { describe, repeated, textsOf } from "./annotated.ts";
import { isOptional, isSimple, toParameter } from "./parameters.ts";
import { unseenGuards } from "./wire/context_calls.ts";
import { bodyOf, repliesOf } from "./wire/handler_bodies.ts";
import { wireIn } from "./wire/project_wire.ts";

const MAPPINGS = HTTP_VERBS.map(capitalized);
/** The framework fills these. */
const CONTEXT_TYPE =
  /^((Service)?RequestContext|(Aggregated)?(Http)?Request|(Request|Http)Headers|QueryParams|Cookies)$/;

const SYNTAX: PathSyntax = {
  convert(piece) {
    if (piece.startsWith("regex:")) return BRACES.convert(regexToPath(piece.slice("regex:".length)));
    const plain = piece.replace(/^prefix:(.{0,400})/, "$1/**").replace(/^(exact|glob):/, "");
    return BRACES.convert(plain.replace(/(?<![^/]):(\w{1,100})/g, "{$1}"));
  },
};

/** The class of a service that a server is given. */
const binding: Api<Declaration | undefined> = { create: () => undefined, methods: {} };

function bind(prefix: Operand | undefined, service: Operand, cx: Context): void {
  const router = cx.routes.group(cx.routes.router(SYNTAX, { isApp: true }), prefix?.texts ?? [[""]]);
  const type = service.declaration ?? service.staticType.declaration;
  cx.handle(binding, type);
  if (type?.methods.some((it) => it.inherited(...MAPPINGS).length > 0)) addService(router, type, cx);
  // A route that is not known has the callers of a wrapper sought.
  else if (service.kind !== "library") cx.routes.add(router, { verbs: ["ANY"], paths: [HOLE], site: service.site });
}

function bindAtOnce(call: Call, cx: Context): void {
  if (!call.at(0).exists) return;
  const hasPrefix = call.positional.length > 1 && call.at(0).kind !== "object";
  bind(hasPrefix ? call.at(0) : undefined, call.at(hasPrefix ? 1 : 0), cx);
}

/** The end of `annotatedService().pathPrefix("/a").build(service)`. */
function bindBuilt(call: Call, cx: Context): void {
  const prefix = call.receiver.chain.findLast(({ name }) => name === "pathPrefix")?.at(0);
  if (call.at(0).exists) bind(prefix, call.at(0), cx);
}

function parameterFrom(source: Declaration, pathNames: string[]): Input | [] {
  const mark = source.annotation("Param", "Header");
  if (!mark) return [];
  const required = !isOptional(source) && !source.annotation("Default");
  const parameter = toParameter(source, mark.name === "Param" ? "query" : "header", mark, required);
  if (mark.name === "Param") return pathNames.includes(parameter.name) ? { ...parameter, in: "path" } : parameter;
  return mark.at("value", 0).exists ? parameter : { ...parameter, name: kebabCase(source.name) };
}

function bodyParameter({ parameters }: Declaration): Declaration | undefined {
  return parameters.find((it) =>
    !it.annotation("Param", "Header", "Attribute") && !CONTEXT_TYPE.test(it.type.name) && !isSimple(it.type)
  );
}

function contractOf(method: Declaration): Contract {
  return {
    request(cx, { project }) {
      const body = bodyParameter(method);
      return body && bodyOf(body, wireIn(project, cx), undefined, !isOptional(body));
    },
    responses(cx, { project }) {
      const marked = method.annotation("StatusCode");
      const status = marked && statusIn(marked.at("value", 0));
      const defaults = { status: status ?? 200, emptyStatus: status ?? 204, mediaType: undefined };
      return repliesOf(method, wireIn(project, cx), { ...defaults, textType: "text/plain" });
    },
    checks: unseenGuards,
  };
}

function addService(outer: Router, type: Declaration, cx: Context): void {
  const router = cx.routes.group(outer, textsOf(type.inherited("PathPrefix")[0]), { site: type.site });
  for (const method of type.methods) {
    const listed = repeated(method, "Path");
    for (const mapping of method.inherited(...MAPPINGS)) {
      cx.routes.add(router, {
        ...describe(method, mapping),
        ...contractOf(method),
        verbs: [mapping.name.toUpperCase()],
        paths: (listed.length > 0 ? listed : [mapping]).flatMap((it) => textsOf(it)),
        inputs(names) {
          const body = bodyParameter(method);
          return {
            parameters: method.parameters.flatMap((it) => parameterFrom(it, names)),
            body: body && typeName(body.type),
          };
        },
      });
    }
  }
}

function scan(program: Program, cx: Context): void {
  const bound = new Set(cx.statesOf(binding).flatMap((type) => type?.lineage ?? []));
  // Other libraries have annotations of the same names.
  const isOwn = (method: Declaration) => method.annotation(...MAPPINGS)!.value.origin?.includes("armeria");
  const services = new Set(program.functionsAnnotated(...MAPPINGS).filter(isOwn).flatMap(({ owner }) => owner ?? []));
  for (const type of services) {
    if (!bound.has(type)) addService(cx.routes.router(SYNTAX, { site: type.site }), type, cx);
  }
}

export const armeria: Adapter = {
  name: "Armeria",
  docs: "https://armeria.dev/docs/server-annotated-service",
  finds: ["endpoints"],
  packages: /^com\.linecorp\.armeria:/,
  imports: /^import com\.linecorp\.armeria\.server\./,
  triggers: /\.annotatedService\(/,
  rules: [rule(/./, "annotatedService", bindAtOnce), rule(/annotatedService\(\)/, "build", bindBuilt)],
  scan,
};
