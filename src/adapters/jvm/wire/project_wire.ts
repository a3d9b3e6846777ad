// Which mapper a project writes JSON with, and how that is set up.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { type Serializer, Wire } from "../../shared/wire/wire.ts";
import { gson } from "./gson.ts";
import { jackson } from "./jackson.ts";
import { jsonB } from "./json_b.ts";
import { kotlinx } from "./kotlinx.ts";
import { type Mapper, serializerOf } from "./mapper.ts";
import { classesIn, type View } from "./views.ts";

const STRATEGY_SETTING =
  /^(spring\.jackson|quarkus\.jackson|jackson|micronaut\.serde|spring\.gson)\.(property|field)-?naming-?(strategy|policy)$/i;
const STRATEGY_HOLDERS = "PropertyNamingStrateg* JsonNamingStrategy FieldNamingPolicy";
const STRATEGY_NAMES = "*_CASE *SnakeCase* KebabCase* LOWER_CASE_WITH_*";
/** A mapper that is set up anywhere else is most likely that of a client. */
const SERVER_SETUP = "ContentNegotiation JavalinJackson jsonMapper getObjectMapper";

function defaultMapper(project: string, cx: Context): Mapper {
  const has = (name: RegExp) => cx.dependency(project, name) !== undefined;
  const preferred = cx.settings(project, /^spring\.(mvc|http)\.converters\.preferred-json-mapper$/)[0]?.value;
  if (preferred === "gson" || has(/:ktor-(serialization-)?gson/)) return gson;
  if (preferred === "jsonb") return jsonB;
  if (has(/jackson|spring-boot|spring-web|dropwizard|micronaut/)) return jackson;
  if (has(/jsonb|json\.bind|yasson|json-binding|ee-(web-)?api$|:microprofile$/)) return jsonB;
  return has(/:(gson|moshi)/) ? gson : jackson;
}

function setsUpServer(code: Declaration): boolean {
  const isBean = code.annotation("Bean", "Produces", "Singleton") && !code.annotation("Qualifier", "Named");
  const isTheMapper = /Customizer|Builder|Converter/.test(code.type.name) ||
    /^(object|json|jacksonObject)Mapper$/.test(code.name);
  return (isBean && (isTheMapper || code.annotation("Primary") !== undefined)) ||
    /^(customize|getContext|(configure|extend)MessageConverters)$/.test(code.name) ||
    (code.uses(SERVER_SETUP) && !code.uses("HttpClient"));
}

function strategyOf(project: string, cx: Context): string {
  const inCode = () =>
    cx.programIn(project).functionsUsing(STRATEGY_HOLDERS).filter(setsUpServer)
      .flatMap(({ code }) => code?.references(STRATEGY_NAMES) ?? [])[0]?.name;
  return cx.settings(project, STRATEGY_SETTING)[0]?.value ?? inCode() ?? "";
}

/** Unlike Jackson's own mapper, Spring's leaves out of a view what names none. */
function viewIn(project: string, type: Declaration, cx: Context): View {
  const setting = cx.setting(project, "spring.jackson.mapper.default-view-inclusion");
  return {
    type,
    hasUnmarked: setting ? setting === "true" : cx.dependency(project, /^org\.springframework/) === undefined,
  };
}

function serializerFor(project: string, view: Declaration | undefined, cx: Context): Serializer {
  const usual = defaultMapper(project, cx);
  const prefersJackson =
    cx.dependency(project, /:ktor-(serialization-)?jackson|:quarkus-\S{0,60}jackson/) !== undefined;
  const isKotlinx = (type: Declaration) => !prefersJackson && type.annotation("Serializable") !== undefined;
  const mode = cx.setting(project, "spring.data.web.pageable.serialization-mode") ??
    cx.programIn(project).classesAnnotated("EnableSpringDataWebSupport")[0]
      ?.annotation("EnableSpringDataWebSupport")?.at("pageSerializationMode").name;
  return serializerOf(`${usual.name} ${prefersJackson}`, {
    mapperOf: (type) => isKotlinx(type) ? kotlinx : usual,
    strategy: strategyOf(project, cx),
    hasPagedModels: /via.dto/i.test(mode ?? ""),
    view: view && viewIn(project, view, cx),
  });
}

const newSerializers = () => new Map<string, Serializer>();

/** `marked` is a handler, or the parameter for its body, which may choose a view. */
export function wireIn(project: string, cx: Context, marked?: Declaration): Wire {
  const known = cx.state(newSerializers);
  const [view] = classesIn(
    marked?.kind === "function" ? marked.inherited("JsonView")[0] : marked?.annotation("JsonView"),
  );
  const key = `${project} ${view?.asType.id}`;
  if (!known.has(key)) known.set(key, serializerFor(project, view, cx));
  return new Wire(known.get(key)!, cx);
}

/** The wire of the project that holds some code. */
export function wireAt({ site }: Pick<Declaration, "site">, cx: Context): Wire {
  return wireIn(cx.projectOf(site.file), cx);
}
