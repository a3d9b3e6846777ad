// Finds the settings of each gateway and proxy, and the service that they belong to.
import { baseName } from "../../../folder/paths.ts";
import { searchCode } from "../../../folder/tree/code_text.ts";
import { isCode } from "../../../folder/tree/roles.ts";
import { composeServices } from "../../../projects/containers/compose.ts";
import { deployments } from "../../../projects/containers/deployments.ts";
import { expandVariables } from "../../../projects/containers/variables.ts";
import { ownFiles, ownFilesNamed } from "../../../projects/own_files.ts";
import { entriesOfFile } from "../given_values.ts";
import type { LinkSources } from "../link_input.ts";
import { applicationName } from "../reached_names.ts";
import { DEVELOPMENT_FILE, developmentRoutes } from "./development.ts";
import { envoyRoutes, kongRoutes, krakendRoutes, ocelotRoutes, traefikRoutes, yarpRoutes } from "./gateways.ts";
import { entranceRoutes } from "./ingress.ts";
import { type ProxyRoute, routesOf, type WrittenRoute } from "./proxy_route.ts";
import { Section } from "./section.ts";
import { locatorRoutes, springGatewayRoutes, zuulRoutes } from "./spring.ts";
import { apacheRoutes, caddyRoutes, haproxyRoutes, nginxRoutes } from "./web_servers.ts";

const TEMPLATE = /\.(template|tmpl|tpl|j2|erb|envsubst)(?=\.|$)/;
const DIRECTIVES_FILE =
  /\.(conf|cfg|vhost|template|tmpl)(\.\w+)?$|(Caddyfile|nginx)[^/]{0,255}$|\.htaccess$|\/sites-\w+\/[^/]+$/i;
const DATA_FILE =
  /(ocelot|gateway|kong|krakend|envoy|traefik|proxy|dynamic|configuration|routes).{0,400}\.(json|ya?ml|toml)(\.\w+)?$/i;
/** Each kind of file is told by a word that only it has. */
const DIRECTIVE_READERS: [RegExp, (text: string, file: string) => WrittenRoute[]][] = [
  [/\b(proxy|grpc|fastcgi|uwsgi|scgi)_pass\b|^[ \t]{0,40}upstream /m, nginxRoutes],
  [/\b(ProxyPass|RewriteRule)/i, apacheRoutes],
  [/\b(reverse_proxy|php_fastcgi)\b/, caddyRoutes],
  [/^(backend|listen) \w|^[ \t]{1,40}server [\w-]{1,60} \S{1,200}:\d/m, haproxyRoutes],
];
const DATA_READERS: [RegExp, (settings: Section) => WrittenRoute[]][] = [
  [/DownstreamPathTemplate/i, ocelotRoutes],
  [/ClusterId/i, yarpRoutes],
  [/_format_version/, kongRoutes],
  [/url_pattern/, krakendRoutes],
  [/socket_address/, envoyRoutes],
  [/\brouters\b/, traefikRoutes],
];
const DISCOVERY_CLIENT = /eureka(-client)?$|(consul|nacos|zookeeper)-(discovery|all)$|starter-kubernetes/;

/** The routes of all gateways and proxies of a tree. */
export function proxyRoutes(sources: LinkSources): ProxyRoute[] {
  const { tree, map, services } = sources;
  const needsDevelopmentProxies = services.areSeveral || sources.isSaved || !sources.quick;
  const development = needsDevelopmentProxies ? ownFilesNamed(tree, DEVELOPMENT_FILE) : [];
  return [
    ...map.projects.flatMap(({ path }) => routesOf(path, routesInSettings(path, sources))),
    ...ownFiles(tree).filter(({ role }) => role === "config").flatMap(({ path }) => routesInFile(path, sources)),
    ...routesInLabels(sources),
    ...entranceRoutes(tree),
    ...development.flatMap((file) => routesOf(map.projectOf(file), developmentRoutes(tree, file)))
      .map((route) => ({ ...route, isForDevelopment: true })),
  ];
}

function routesInSettings(project: string, sources: LinkSources): WrittenRoute[] {
  const { tree, map, configuration } = sources;
  const entries = configuration.settings(project);
  const settings = new Section(
    entries.filter(({ key }) => /^(spring\.cloud\.gateway|zuul|\w+\.(routes|clusters))\./i.test(key)),
  );
  const hasZuul = map.visibleDependencies(project).some(({ name }) => name.endsWith("zuul"));
  const code = hasZuul ? tree.filesBelow(project).filter(isCode).map(({ path }) => path) : [];
  const [enabled] = searchCode(tree, code.filter((file) => map.projectOf(file) === project), /@EnableZuulProxy\b/g);
  const registered = () => registeredNames(sources);
  return [
    ...springGatewayRoutes(settings),
    ...locatorRoutes(settings, registered),
    ...zuulRoutes(settings, registered, enabled?.at),
    ...yarpRoutes(settings),
  ];
}

/** The names of the projects that register with service discovery, and have endpoints to route to. */
function registeredNames(sources: LinkSources): string[] {
  const { map, findings } = sources;
  const dependenciesOf = (project: string) => map.visibleDependencies(project).map(({ name }) => name);
  // A module of the same build may bring the client in.
  const modules = new Map(map.projects.flatMap(({ path, packages }) => packages.map(({ name }) => [name, path])));
  const registers = (project: string) =>
    dependenciesOf(project).flatMap((name) => modules.has(name) ? dependenciesOf(modules.get(name)!) : name)
      .some((name) => DISCOVERY_CLIENT.test(name));
  return [...new Set(findings.endpoints.map(({ project }) => project))].filter(registers)
    .flatMap((project) => applicationName(sources, project));
}

function routesInFile(file: string, sources: LinkSources): ProxyRoute[] {
  const [isData, { tree, services }] = [DATA_FILE.test(file), sources];
  if (!isData && !DIRECTIVES_FILE.test(file)) return [];
  const text = tree.text(file, { quietly: true }) ?? "";
  const filled = (value: string) => withVariables(value, file, sources);
  const settings = () =>
    new Section(
      entriesOfFile(tree, file, baseName(file).replace(TEMPLATE, "")).map((it) => ({ ...it, value: filled(it.value) })),
    );
  const routes = isData
    ? DATA_READERS.find(([word]) => word.test(text))?.[1](settings())
    : DIRECTIVE_READERS.find(([word]) => word.test(text))?.[1](text.split("\n").map(filled).join("\n"), file);
  return routesOf(services.ofProxy(file), routes ?? []);
}

/** Fills in the variables of the proxy's container. The others stay as written, since they may be the proxy's own. */
function withVariables(text: string, file: string, { tree, map, configuration }: LinkSources): string {
  const mounted = (name: string) =>
    composeServices(tree).filter(({ mounts }) => mounts.some((path) => `${file}/`.startsWith(`${path}/`)))
      .flatMap(({ environment }) => environment).find((it) => it.name === name)?.value;
  const valueOf = (name: string) => configuration.environment(map.projectOf(file), name)?.value ?? mounted(name);
  const inShellForm = text.replace(/\{\$(\w+)(?::([^{}]*))?\}/g, "$${$1:-$2}");
  return inShellForm.replace(/\$\{[^{}]{1,200}\}|\$[A-Z_]\w*/g, (reference) => expandVariables(reference, valueOf));
}

/** Traefik routes to the containers that have its labels. It is a service of the tree where it is built from a folder. */
// https://doc.traefik.io/traefik/providers/docker/
function routesInLabels({ tree, map, services }: LinkSources): ProxyRoute[] {
  const all = composeServices(tree);
  const proxy = all.find(({ name, image }) => /(^|\/)traefik$/.test(image?.name ?? name));
  if (!proxy) return [];
  const built = deployments(tree, map).find(({ at }) => at === proxy.at)?.project;
  const settings = proxy.mounts.flatMap((path) => tree.file(path) ?? tree.filesBelow(path)).find(({ role }) =>
    role === "config"
  );
  const project = built ?? (settings && services.ofProxy(settings.path)) ?? ".";
  const entriesOf = ({ labels }: typeof proxy) =>
    labels.map(({ name, value = "", at }) => ({ key: name.replace(/^traefik\./, ""), value, at }));
  // A middleware serves the routers of every container.
  const middlewares = all.flatMap(entriesOf).filter(({ key }) => key.startsWith("http.middlewares."));
  return all.flatMap((service) => {
    const own = entriesOf(service).filter(({ key }) => !key.startsWith("http.middlewares."));
    if (own.some(({ key, value }) => key === "enable" && value === "false")) return [];
    const routes = routesOf(project, traefikRoutes(new Section([...own, ...middlewares]), `http://${service.name}`));
    return project === "." ? routes.map((route) => ({ ...route, isEntrance: true })) : routes;
  });
}
