// https://symfony.com/doc/current/routing.html#creating-routes-in-yaml-xml-or-php-files
import { type Api, type Context, each } from "../../../code/adapter/adapter.ts";
import type { Route, Router } from "../../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Text } from "../../../code/ir/text.ts";
import { folderOf, joinPath, stemOf } from "../../../folder/paths.ts";
import type { Data } from "../../../formats/data.ts";
import type { XmlElement } from "../../../formats/xml.ts";
import type { Evidence } from "../../../inventory/types.ts";
import { accessAnnotations, verbsIn } from "../../shared/handlers.ts";
import { shortName } from "../class_names.ts";
import { inputsOf, localized } from "./controllers.ts";
import { withParameters } from "./parameters.ts";
import { SYMFONY_CONTRACT } from "./contract.ts";

const MAX_IMPORT_DEPTH = 6;
const MAX_LOADS = 2000;
const CONTROLLER_TYPES = /^(attribute|annotation)$/;
const FILE_TYPES = /^(yaml|xml|php|glob|directory)$/;

/** An import of routes, in any format. */
interface Import {
  resource: string;
  type?: string;
  prefixes: Text[];
  site: Evidence;
}

/** Follows the imports of routing files, and adds the routes in them. */
export class RoutingFiles {
  /** Where routes are left to attributes: by a folder or a file of controllers, or by the type of a loader. */
  readonly delegated: { resource: string; router: Router }[] = [];
  readonly loaded = new Set<string>();
  readonly #underway = new Set<string>();
  #settled = new Set<string>();
  #loads = 0;
  /** The file of each bundle's class. */
  #bundles: Map<string, string> | undefined;

  constructor(private readonly cx: Context) {}

  load(file: string, router: Router): void {
    if (this.#settled.has(file) || this.#underway.has(file)) return;
    if (this.#underway.size > MAX_IMPORT_DEPTH || ++this.#loads > MAX_LOADS) {
      return this.cx.gap("unread routes", "This routing file is imported in more ways than are listed", {
        file,
        line: 1,
      });
    }
    this.loaded.add(file);
    this.#underway.add(file);
    if (/\.ya?ml$/.test(file)) this.#readYaml(this.cx.data(file), file, router);
    else if (file.endsWith(".xml")) this.#readXml(this.cx.xml(file), file, router);
    else this.configure(this.cx.include(file), { file, line: 1 }, router);
    this.#underway.delete(file);
  }

  /** Keeps the files that are loaded so far from being loaded again. */
  settle(): void {
    this.#settled = new Set(this.loaded);
  }

  /** Calls a function that takes a `RoutingConfigurator`. */
  configure(callback: Operand, site: Evidence, router: Router): void {
    if (callback.kind === "function") callback.invoke([this.cx.handle(configurator, { files: this, router })]);
    else this.cx.gap("unread routes", "This routing file returns no function, so its routes are not listed", site);
  }

  /** The router below which the imported routes are. */
  import({ resource, type, prefixes, site }: Import, parent: Router): Router {
    const { cx } = this;
    const router = cx.routes.group(parent, [[""]], { site });
    router.prefixes = withParameters(prefixes, site.file, cx);
    const path = this.#locate(resource, site.file);
    const isOfFiles = type
      ? FILE_TYPES.test(type)
      : /\.(ya?ml|xml|php|\{[\w,]+\})$/.test(resource) && !/Controller\.php$/.test(resource);
    const isOfLoader = type && !isOfFiles && !CONTROLLER_TYPES.test(type);
    if (type === "api_platform") this.delegated.push({ resource: type, router });
    else if (resource === "security.route_loader.logout") this.#addLogout(router, site);
    else if (!path || isOfLoader) {
      cx.gap(
        "routes in a library",
        "The routes of this import come from a library or a loader, and are not listed",
        site,
      );
    } else if (isOfFiles) this.#filesAt(path, type).forEach((file) => this.load(file, router));
    else this.delegated.push({ resource: path.replace(/\/[^/]*\*.*/, ""), router });
    return router;
  }

  /** A resource is relative to its file, or to a bundle. Undefined for a bundle that is not in the tree. */
  #locate(resource: string, file: string): string | undefined {
    const project = this.cx.projectOf(file);
    if (resource === "routing.controllers") return project;
    if (resource.startsWith("%kernel.project_dir%")) return joinPath(project, resource.replace(/^%.*%/, "."));
    if (!resource.startsWith("@")) {
      return resource.startsWith("/") ? joinPath(resource) : joinPath(folderOf(file), resource);
    }
    const [bundle, ...rest] = resource.slice(1).split("/");
    this.#bundles ??= new Map(this.cx.files(".", "**/*{Bundle,Plugin}.php").map((it) => [stemOf(it), it]));
    const home = this.#bundles.get(bundle!);
    // A modern bundle has its class in `src`, and its resources beside that.
    const isAbove = home && /(^|\/)src$/.test(folderOf(home)) && rest[0] === "config";
    return home && joinPath(folderOf(home), isAbove ? ".." : ".", ...rest);
  }

  #filesAt(path: string, type: string | undefined): string[] {
    const glob = path.replace(/\{(\w+)\}/g, "$1") + (type === "directory" ? "/**/*" : "");
    const folder = folderOf(glob.replace(/[*{].*/, "_"));
    return this.cx.files(folder, folder === "." ? glob : glob.slice(folder.length + 1)).filter((it) =>
      /\.(ya?ml|xml|php)$/.test(it)
    );
  }

  /** A firewall names either a path, which becomes a route, or a route that exists. */
  #addLogout(router: Router, { file }: Evidence): void {
    const security = joinPath(this.cx.projectOf(file), "config/packages/security.yaml");
    for (const [, firewall] of this.cx.data(security).get("security", "firewalls").entries) {
      const logout = firewall.get("logout");
      const path = logout.get("path").text ?? "/logout";
      if (!logout.exists || !path.startsWith("/")) continue;
      this.cx.routes.add(router, { verbs: ["ANY"], paths: [[path]], site: { file: security, line: logout.line } });
    }
  }

  #add(router: Router, paths: Text[], methods: string[], controller: string | undefined, site: Evidence): void {
    const { cx } = this;
    const route = {
      verbs: verbsIn(cx.value(methods.join("|")), ["ANY"]),
      paths: withParameters(paths, site.file, cx),
      site,
    };
    cx.routes.add(router, { ...route, ...handledBy(cx.value(controller), site.file, cx) });
  }

  #readYaml(data: Data, file: string, router: Router): void {
    const textsOf = (given: Data): Text[] =>
      given.exists ? [...given.texts, ...given.entries.flatMap(([, it]) => it.texts)].map((it) => [it]) : [[""]];
    for (const [name, entry] of data.entries) {
      const site = { file, line: entry.line };
      const resource = entry.get("resource").text ?? entry.get("resource", "path").text;
      const controller = entry.get("controller").text ?? entry.get("defaults", "_controller").text;
      if (name === "when@prod") this.#readYaml(entry, file, router);
      else if (name.startsWith("when@")) continue;
      else if (resource) {
        this.import({ resource, type: entry.get("type").text, prefixes: textsOf(entry.get("prefix")), site }, router);
      } else if (entry.get("path").exists) {
        this.#add(router, textsOf(entry.get("path")), entry.get("methods").texts, controller, site);
      }
    }
  }

  #readXml(root: XmlElement, file: string, router: Router): void {
    for (const element of root.elements) {
      const site = { file, line: element.line };
      const textsOf = (name: string): Text[] => {
        const perLocale = element.children(name).map(({ text = "" }) => [text]);
        return perLocale.length > 0 ? perLocale : [[element.attribute(name) ?? ""]];
      };
      if (element.name === "when" && element.attribute("env") === "prod") this.#readXml(element, file, router);
      else if (element.name === "import") {
        const resource = element.attribute("resource") ?? element.child("resource").attribute("path") ?? "";
        this.import({ resource, type: element.attribute("type"), prefixes: textsOf("prefix"), site }, router);
      } else if (element.name === "route" && !element.attribute("alias")) {
        const byDefault = element.children("default").find((it) => it.attribute("key") === "_controller")?.text;
        const methods = element.attribute("methods")?.split(/\W+/) ?? [];
        this.#add(router, textsOf("path"), methods, element.attribute("controller") ?? byDefault, site);
      }
    }
  }
}

/** A controller is `"Class::method"`, `[Class, "method"]` or an invokable class. */
function handledBy(controller: Operand, file: string, cx: Context): Partial<Route> {
  const [first, second] = controller.elements;
  const [name = "", action = second?.word ?? "__invoke"] = first?.word?.split("::") ?? [];
  const type: Declaration | undefined = first?.declaration ?? cx.import(name, file).declaration;
  const handler = type?.member(action);
  const guards = type && handler ? accessAnnotations(type, handler) : [];
  return {
    ...SYMFONY_CONTRACT,
    guards,
    handler: handler ?? (shortName(name) || undefined),
    inputs: () => inputsOf(handler),
  };
}

/** A collection of routes, with the route that a chain has added to it last. */
interface Configurator {
  files: RoutingFiles;
  router: Router;
  route?: Route;
}

/** What a kernel leaves open in a path is its own folder at the start, and the environment further on. */
function resourcesIn(given: Operand, file: string, cx: Context): string[] {
  return (given.kind === "object" ? given.get("path") : given).texts.map((text) => {
    const parts = text.filter((part) => part !== "");
    const rest = parts.slice(1).map((part) => typeof part === "string" ? part : "prod").join("");
    if (typeof parts[0] === "string") return parts[0] + rest;
    return `/${joinPath(cx.projectOf(file), /^\/(app|config|src)\//.test(rest) ? "." : "config", `.${rest}`)}`;
  });
}

export const configurator: Api<Configurator> = {
  create: (cx) => ({ files: new RoutingFiles(cx), router: { prefixes: [], isApp: false } }),
  methods: {
    ...each("add ()", (self: Configurator, call: Call, cx: Context) => {
      const paths = withParameters(localized(call.at("path", 1)), call.site.file, cx);
      const route = cx.routes.add(self.router, { verbs: ["ANY"], paths, site: call.site });
      return cx.handle(configurator, { ...self, route });
    }),
    import(self, call, cx) {
      const [type, { site }] = [call.at("type", 1).word, call];
      const router = cx.routes.group(self.router, [[""]], { site });
      for (const resource of resourcesIn(call.at("resource", 0), site.file, cx)) {
        self.files.import({ resource, type, prefixes: [[""]], site }, router);
      }
      return cx.handle(configurator, { files: self.files, router });
    },
    collection: ({ files, router }, _call, cx) =>
      cx.handle(configurator, { files, router: cx.routes.group(router, [[""]]) }),
    prefix: (self, call, cx) => void (self.router.prefixes = withParameters(localized(call.at(0)), call.site.file, cx)),
    methods: ({ route }, call) => void (route && (route.verbs = verbsIn(call.at(0), ["ANY"]))),
    controller: ({ route }, call, cx) =>
      void (route && Object.assign(route, handledBy(call.at(0), call.site.file, cx))),
    env: (_self, _call, cx) => cx.value("prod"),
  },
};
