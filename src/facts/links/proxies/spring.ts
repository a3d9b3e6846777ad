import type { Evidence } from "../../../inventory/types.ts";
import { pathOfUrl } from "../address.ts";
import { joined, literalStart, rewritten, withoutSegments, type WrittenRoute } from "./proxy_route.ts";
import type { Section } from "./section.ts";

const GATEWAY = /^spring\.cloud\.gateway\.(server\.web(flux|mvc)\.|mvc\.)?/;
const GATEWAY_ROUTES = new RegExp(`${GATEWAY.source}routes\\.\\d+`);

// https://docs.spring.io/spring-cloud-gateway/reference/spring-cloud-gateway-server-webflux/configuration.html
export function springGatewayRoutes(settings: Section): WrittenRoute[] {
  const defaults = settings.items(new RegExp(`${GATEWAY.source}defaultfilters\\.\\d+`));
  return settings.items(GATEWAY_ROUTES).flatMap((route) => {
    const filters = [...defaults, ...route.items(/^filters\.\d+/)].map(definitionOf);
    const paths = route.items(/^predicates\.\d+/).map(definitionOf).find(({ name }) => name === "Path")?.args ?? [""];
    return route.all("uri").flatMap(({ value: target, at }) =>
      paths.map(literalStart).map((prefix) => ({ prefix, forwardedAs: filters.reduce(filtered, prefix), target, at }))
    );
  });
}

interface Definition {
  name: string;
  args: string[];
}

/** A predicate or a filter is `Name=a,b`, or a map of its name and its arguments. */
function definitionOf(item: Section): Definition {
  const [, name, list] = /^(\w+)=(.*)/.exec(item.text("") ?? "") ?? [];
  if (name) return { name, args: list!.split(",").map((it) => it.trim()) };
  const args = item.entries.filter(({ key }) => key.startsWith("args.")).map(({ value }) => value);
  return { name: item.text("name") ?? "", args };
}

function filtered(path: string | undefined, { name, args: [first = "", second = ""] }: Definition): string | undefined {
  if (path === undefined || name === "SetPath") return undefined;
  if (name === "StripPrefix") return withoutSegments(path, Number(first || 1));
  if (name === "PrefixPath") return joined(first, path);
  return name === "RewritePath" ? rewritten(path, first, second) : path;
}

// https://docs.spring.io/spring-cloud-gateway/reference/spring-cloud-gateway-server-webflux/the-discoveryclient-route-definition-locator.html
export function locatorRoutes(settings: Section, registered: () => string[]): WrittenRoute[] {
  const locator = settings.items(new RegExp(`${GATEWAY.source}discovery\\.locator`));
  const enabled = locator.flatMap((it) => it.all("enabled")).find(({ value }) => value === "true");
  return enabled ? registered().map((name) => byName(name, "", enabled.at)) : [];
}

function byName(name: string, start: string, at: Evidence): WrittenRoute {
  return { prefix: `${start}/${name.toLowerCase()}/`, forwardedAs: "/", target: `lb://${name}`, at };
}

// https://cloud.spring.io/spring-cloud-netflix/multi/multi__router_and_filter_zuul.html
export function zuulRoutes(settings: Section, registered: () => string[], enabledAt?: Evidence): WrittenRoute[] {
  const start = settings.text("zuul.prefix") ?? "";
  const kept = settings.text("zuul.stripprefix") === "false" ? start : "";
  const listed = settings.items(/^zuul\.routes\.[^.]+/).map((route): WrittenRoute => {
    const path = literalStart(route.text("") ?? route.text("path") ?? `/${route.name}/`);
    const location = route.text("url") ?? route.text("serviceid") ?? route.name;
    const target = location.includes(":") ? location : `lb://${location}`;
    const forwardedAs = joined(pathOfUrl(target), joined(kept, route.text("stripprefix") === "false" ? path : "/"));
    return { prefix: start + path, forwardedAs, target, at: route.entries[0]!.at };
  });
  if (!enabledAt) return listed;
  const ignored = settings.all("zuul.ignoredservices").flatMap(({ value }) => value.split(",")).map((it) => it.trim());
  const isIgnored = (name: string) =>
    ignored.some((it) =>
      it.includes("*") ? name.startsWith(it.split("*")[0]!) && name.endsWith(it.split("*").at(-1)!) : it === name
    );
  const defaults = registered().filter((name) => !isIgnored(name)).map((name) => byName(name, start, enabledAt));
  return [...listed, ...defaults.map((route) => ({ ...route, forwardedAs: `${kept}/` }))];
}
