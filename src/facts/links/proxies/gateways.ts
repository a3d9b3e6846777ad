// The gateways and proxies whose routes are data.
import { pathOfUrl } from "../address.ts";
import { joined, literalStart, rewritten, type WrittenRoute } from "./proxy_route.ts";
import type { Section } from "./section.ts";

const LAST_PARAMETER = /\{\w{1,80}\}$/;

/** Templates of a path before and after, which keep the rest where both end in the same parameters. */
function between(before: string, after: string): Pick<WrittenRoute, "prefix" | "forwardedAs"> {
  const [prefix, start] = [literalStart(before), literalStart(after)];
  if (before.slice(prefix.length) === after.slice(start.length)) return { prefix, forwardedAs: start };
  // What stands before the last parameter is rewritten, and takes its own parameters along.
  const last = LAST_PARAMETER.exec(before)?.[0] ?? "";
  const ends = last && after.endsWith(last) ? -last.length : undefined;
  const isFilled = (after.match(/\{[^{}]{1,80}\}/g) ?? []).every((it) => before.includes(it));
  const isPlain = /^[\w/.~@%{}-]*$/.test(before + after);
  return isFilled && isPlain ? { prefix: before.slice(0, ends), forwardedAs: after.slice(0, ends) } : { prefix };
}

// https://ocelot.readthedocs.io/en/latest/features/routing.html
export function ocelotRoutes(settings: Section): WrittenRoute[] {
  return settings.items(/^(re)?routes\.\d+/).flatMap((route) => {
    const paths = between(route.text("upstreampathtemplate") ?? "", route.text("downstreampathtemplate") ?? "");
    const hosts = route.items(/^downstreamhostandports\.\d+/).flatMap((it) =>
      it.all("host").map(({ value, at }) => ({ target: `http://${value}:${it.text("port") ?? 80}`, at }))
    );
    const discovered = route.all("servicename").map(({ value, at }) => ({ target: `http://${value}`, at }));
    return [...hosts, ...discovered].map((target) => ({ ...paths, ...target }));
  });
}

// https://learn.microsoft.com/aspnet/core/fundamentals/servers/yarp/config-files
export function yarpRoutes(settings: Section): WrittenRoute[] {
  const clusters = settings.items(/^\w+\.clusters\.[^.]+/);
  return settings.items(/^\w+\.routes\.[^.]+/).flatMap((route) => {
    const template = (route.text("match.path") ?? "").replace(/^\/?/, "/");
    const path = route.items(/^transforms\.\d+/)
      .reduce<string | undefined>(
        (path, transform) => afterTransform(path, transform, template),
        literalStart(template),
      );
    return clusters.filter(({ name }) => name.toLowerCase() === route.text("clusterid")?.toLowerCase())
      .flatMap(({ entries }) => entries.filter(({ key }) => /^destinations\..*\.address$/i.test(key)))
      .map(({ value, at }) => ({ prefix: literalStart(template), forwardedAs: below(value, path), target: value, at }));
  });
}

function afterTransform(path: string | undefined, transform: Section, template: string): string | undefined {
  const pattern = transform.text("pathpattern");
  if (pattern) {
    return between(template.replaceAll("*", ""), pattern.replace(/^\/?/, "/").replaceAll("*", "")).forwardedAs;
  }
  if (path === undefined || transform.text("pathset")) return undefined;
  const removed = transform.text("pathremoveprefix");
  if (removed && `${path}/`.startsWith(removed.replace(/\/?$/, "/"))) return path.slice(removed.length);
  return joined(transform.text("pathprefix") ?? "", path);
}

/** A path below that of a target's URL. */
function below(url: string, path: string | undefined): string | undefined {
  return path === undefined ? undefined : joined(pathOfUrl(url), path);
}

// https://developer.konghq.com/gateway/db-less-mode/
export function kongRoutes(settings: Section): WrittenRoute[] {
  const [upstreams, routes] = [settings.items(/^upstreams\.\d+/), settings.items(/^routes\.\d+/)];
  return settings.items(/^services\.\d+/).flatMap((service) => {
    const [written] = [...service.all("url"), ...service.all("host")];
    if (!written) return [];
    const url = service.text("url") ??
      `http://${written.value}:${service.text("port") ?? 80}${service.text("path") ?? ""}`;
    const upstream = upstreams.find((it) => it.text("name") === /\/\/([^:/]+)/.exec(url)?.[1]);
    const targets = upstream?.items(/^targets\.\d+/).flatMap((it) => it.text("target") ?? []) ?? [url];
    const named = routes
      .filter((route) => (route.text("service") ?? route.text("service.name")) === service.text("name"));
    return [...service.items(/^routes\.\d+/), ...named].flatMap((route) => {
      const paths = route.all("paths").map(({ value }) => literalStart(value.replace(/^~/, "")));
      return (paths.length > 0 ? paths : [""]).flatMap((prefix) => {
        const forwardedAs = below(url, route.text("strippath") === "false" ? prefix : prefix.endsWith("/") ? "/" : "");
        return targets.map((target) => ({ prefix, forwardedAs, target, at: written.at }));
      });
    });
  });
}

// https://www.krakend.io/docs/backends/
export function krakendRoutes(settings: Section): WrittenRoute[] {
  return settings.items(/^endpoints\.\d+/).flatMap((endpoint) =>
    endpoint.items(/^backend\.\d+/).flatMap((backend) => {
      const paths = between(endpoint.text("endpoint") ?? "", backend.text("urlpattern") ?? "");
      const hosts = backend.all("host").length > 0 ? backend.all("host") : settings.all("host");
      return hosts.map(({ value, at }) => ({ ...paths, target: value, at }));
    })
  );
}

// https://www.envoyproxy.io/docs/envoy/latest/api-v3/config/route/v3/route_components.proto
export function envoyRoutes(settings: Section): WrittenRoute[] {
  const routes = settings.items(/^.*\.virtualhosts\.\d+\.routes\.\d+/);
  return settings.items(/^(staticresources\.clusters|resources)\.\d+/).flatMap((cluster) => {
    const targets = cluster.items(/^.*\.socketaddress/).flatMap((socket) =>
      socket.all("address").map(({ value, at }) => ({ target: `${value}:${socket.text("portvalue") ?? 80}`, at }))
    );
    const own = routes.filter(({ entries }) =>
      entries.some(({ key, value }) =>
        /^route\.(cluster|weighted.*\.name)$/.test(key) && value === cluster.text("name")
      )
    );
    // A filter, such as that for TCP or for tracing, calls a cluster that no route names.
    const paths = own.length > 0 ? own.map(envoyPaths) : [{ prefix: "" }];
    return paths.flatMap((it) => targets.map((target) => ({ ...it, ...target })));
  });
}

function envoyPaths(route: Section): Pick<WrittenRoute, "prefix" | "forwardedAs"> {
  const matched = ["prefix", "path", "pathseparatedprefix", "saferegex.regex"].map((key) => route.text(`match.${key}`));
  const prefix = literalStart(matched.find(Boolean) ?? "");
  const pattern = route.text("route.regexrewrite.pattern.regex");
  const substitution = route.text("route.regexrewrite.substitution")?.replace("\\", "$") ?? "";
  return {
    prefix,
    forwardedAs: pattern ? rewritten(prefix, pattern, substitution) : route.text("route.prefixrewrite") ?? prefix,
  };
}

/** `own` is the container that has the settings as labels, to which its routers lead. */
// https://doc.traefik.io/traefik/routing/routers/
export function traefikRoutes(settings: Section, own?: string): WrittenRoute[] {
  const [steps, services] = [settings.items(/^http\.middlewares\.[^.]+/), settings.items(/^http\.services\.[^.]+/)];
  const named = (items: Section[], name = "") => items.filter((it) => it.name === name.trim().split("@")[0]);
  return settings.items(/^http\.routers\.[^.]+/).flatMap((router) => {
    const [rule] = router.all("rule");
    if (!rule || router.text("service")?.endsWith("@internal")) return [];
    const middlewares = router.all("middlewares").flatMap(({ value }) => value.split(","))
      .flatMap((name) => named(steps, name));
    const servers = named(services, router.text("service")).flatMap(({ entries }) => entries)
      .filter(({ key }) => /servers\.\d+\.url$/i.test(key)).map(({ value, at }) => ({ target: value, at }));
    const prefixes = [...rule.value.matchAll(/Path(?:Prefix|Regexp)?\([`"]([^`"]*)/g)].map((it) =>
      literalStart(it[1]!)
    );
    return (prefixes.length > 0 ? prefixes : [""]).flatMap((prefix) =>
      (own ? [{ target: own, at: rule.at }] : servers)
        .map((target) => ({ prefix, forwardedAs: middlewares.reduce(afterMiddleware, prefix), ...target }))
    );
  });
}

function afterMiddleware(path: string | undefined, middleware: Section): string | undefined {
  if (path === undefined || middleware.text("replacepath.path") || middleware.text("stripprefixregex.regex")) {
    return undefined;
  }
  const pattern = middleware.text("replacepathregex.regex");
  if (pattern) return rewritten(path, pattern, middleware.text("replacepathregex.replacement") ?? "");
  const stripped = middleware.all("stripprefix.prefixes").flatMap(({ value }) => value.split(","))
    .find((it) => path.startsWith(it));
  return joined(middleware.text("addprefix.prefix") ?? "", path.slice(stripped?.length ?? 0));
}
