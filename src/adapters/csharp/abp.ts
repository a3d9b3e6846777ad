import { type Adapter, type Api, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { kebabCase } from "../../formats/inflection.ts";
import type { Evidence } from "../../inventory/types.ts";
import { accessAnnotations } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { VERB_ATTRIBUTES, verbOfAttribute } from "./controllers.ts";
import { contractOf, inputsOf } from "./inputs.ts";

const SERVICES = [
  "IApplicationService",
  "IRemoteService",
  "ApplicationService",
  "*CrudAppService",
  "ReadOnlyAppService",
];
const VERBS: [verb: string, start: RegExp][] = [
  ["GET", /^(GetList|GetAll|Get)/],
  ["PUT", /^(Put|Update)/],
  ["DELETE", /^(Delete|Remove)/],
  ["POST", /^(Create|Add|Insert|Post)/],
  ["PATCH", /^Patch/],
];
/** The methods that the library's bases have, each with whether it takes the identifier. */
const READING = { GetAsync: true, GetListAsync: false };
const WRITING = { CreateAsync: false, UpdateAsync: true, DeleteAsync: true };

/** An assembly whose services are served. */
interface Assembly {
  project?: string;
  root: Text;
  site: Evidence;
}

const assembly: Api<Assembly> = {
  create: (cx) => ({ root: ["app"], site: { file: cx.file, line: 1 } }),
  methods: {
    "RootPath=": (self, call) => void (self.root = call.at(0).texts[0] ?? HOLE),
    "UrlControllerNameNormalizer=": reportOption,
    "UrlActionNameNormalizer=": reportOption,
    "TypePredicate=": reportOption,
    "UseV3UrlStyle=": reportOption,
  },
};

function reportOption({ site }: Assembly, { name }: Call, cx: Context): void {
  cx.gap("unread routes", `The option ${name.slice(0, -1)} is not applied to the routes of these services`, site);
}

/** The assembly is given as `typeof(Module).Assembly`. */
function serveAssembly(call: Call, cx: Context): void {
  if (!call.path.includes("ConventionalControllers")) return;
  const [module] = cx.programIn(".").classesNamed(...call.at(0).path.slice(-2, -1));
  if (!module) return cx.gap("routes in a library", "The services of this assembly are not listed", call.site);
  const served = cx.handle(assembly, { project: cx.projectOf(module.site.file), root: ["app"], site: call.site });
  if (call.at(1).kind === "function") call.at(1).invoke([served]);
}

function isHidden(marked: Declaration): boolean {
  return marked.inherited("RemoteService")[0]?.at("IsEnabled", "isEnabled", 0).flag === false ||
    marked.inherited("NonAction").length > 0;
}

/** The path below a service's own: the identifier, the method's name without its verb, and a second identifier. */
function pathOf(name: string, verb: string, parameters: string[]): string {
  const start = VERBS.find(([it]) => it === verb)?.[1] ?? "";
  const action = kebabCase(name.replace(start, "").replace(/Async$/, ""));
  const others = action ? parameters.filter((it) => it.endsWith("Id")) : [];
  const segments = [parameters.includes("id") && "{id}", action, others.length === 1 && `{${others[0]}}`];
  return segments.filter(Boolean).join("/");
}

function verbByName(name: string): string {
  return VERBS.find(([, start]) => start.test(name))?.[0] ?? "POST";
}

function inheritedMethods(type: Declaration): [name: string, takesId: boolean][] {
  const isCrud = type.base("CrudAppService", "AbstractKeyCrudAppService");
  const methods = isCrud ? { ...READING, ...WRITING } : type.base("ReadOnlyAppService") ? READING : {};
  return Object.entries<boolean>(methods).filter(([name]) => !type.member(name));
}

function addService(type: Declaration, { root, site }: Assembly, cx: Context): void {
  const app = cx.routes.router(BRACES, { isApp: true, site });
  const api = type.inherited("IntegrationService").length > 0 ? "integration-api/" : "api/";
  const name = kebabCase(type.name.replace(/(App|Application|Integration)?Service$/, ""));
  const group = cx.routes.group(app, [[api, ...root, `/${name}`]], { site });
  const guards = accessAnnotations(...type.lineage);
  for (const method of type.methods.filter((it) => it.has("public") && !it.has("static") && !isHidden(it))) {
    const [marked] = method.inherited(...VERB_ATTRIBUTES);
    const verb = marked ? verbOfAttribute(marked) : verbByName(method.name);
    const template = [marked, ...method.inherited("Route")].map((it) => it?.at(0).texts[0]).find(Boolean);
    cx.routes.add(template ? app : group, {
      verbs: [verb],
      paths: [template ?? [pathOf(method.name, verb, method.parameters.map((it) => it.name))]],
      site: marked?.site ?? method.site,
      handler: method,
      guards: [...guards, ...accessAnnotations(method)],
      ...contractOf(method, "controllers", verb === "DELETE"),
      inputs: (names) => inputsOf(method, names, verb === "GET" || verb === "DELETE", "controllers", cx),
    });
  }
  for (const [method, takesId] of inheritedMethods(type)) {
    const [verbs, paths] = [[verbByName(method)], [[takesId ? "{id}" : ""]]];
    cx.routes.add(group, { verbs, paths, site: type.site, handler: `${type.name}.${method}`, guards });
  }
}

function scan(_program: Program, cx: Context): void {
  for (const served of cx.statesOf(assembly)) {
    if (served.project === undefined) continue;
    const services = cx.programIn(served.project).classesExtending(...SERVICES);
    const isServed = (it: Declaration) => it.has("public") && !it.has("abstract", "interface") && !isHidden(it);
    for (const type of services.filter(isServed)) addService(type, served, cx);
  }
}

export const abp: Adapter = {
  name: "ABP",
  docs: "https://abp.io/docs/latest/framework/api-development/auto-controllers",
  finds: ["endpoints"],
  packages: /^Volo\.Abp\.AspNetCore/,
  imports: /\busing Volo\.Abp\.AspNetCore\.Mvc\b/,
  triggers: /\bConventionalControllers\s{0,80}\.Create\(/,
  apis: [assembly],
  rules: [rule(/./, "Create", serveAssembly)],
  scan,
};
