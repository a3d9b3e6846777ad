// The entrances of a Kubernetes cluster.
import { folderOf } from "../../../folder/paths.ts";
import type { Tree } from "../../../folder/tree/tree.ts";
import type { Data } from "../../../formats/data.ts";
import { kubernetes, type Resource } from "../../../projects/containers/kubernetes.ts";
import { literalStart, type ProxyRoute, rewritten, routesOf, type WrittenRoute } from "./proxy_route.ts";

const READERS = new Map([["Ingress", ingressRoutes], ["HTTPRoute", gatewayRoutes], ["VirtualService", istioRoutes]]);

type EntranceRoute = WrittenRoute & Pick<ProxyRoute, "host">;

/** An entrance is no project, so it goes by its folder, or at the top by its file. */
export function entranceRoutes(tree: Tree): ProxyRoute[] {
  return kubernetes(tree).resources.flatMap((resource) => {
    const { kind, at: { file } } = resource;
    const routes = READERS.get(kind)?.(resource) ?? [];
    return routesOf(folderOf(file) === "." ? file : folderOf(file), routes).map((it) => ({ ...it, isEntrance: true }));
  });
}

function targetOf(name: Data, { at }: Resource): Pick<WrittenRoute, "target" | "at">[] {
  return /^[\w.-]+$/.test(name.text ?? "") ? [{ target: `http://${name.text}`, at: { ...at, line: name.line } }] : [];
}

// https://kubernetes.io/docs/concepts/services-networking/ingress/
// https://kubernetes.github.io/ingress-nginx/examples/rewrite/
function ingressRoutes(resource: Resource): EntranceRoute[] {
  const spec = resource.data.get("spec");
  const replacement = resource.data.get("metadata", "annotations", "nginx.ingress.kubernetes.io/rewrite-target").text;
  const targets = (backend: Data) =>
    [backend.get("service", "name"), backend.get("serviceName")].flatMap((name) => targetOf(name, resource));
  const ruled = spec.get("rules").items.flatMap((rule) =>
    rule.get("http", "paths").items.flatMap((entry) => {
      const pattern = entry.get("path").text ?? "";
      const prefix = literalStart(pattern);
      // Without a group, every path is replaced whole.
      const rewrite = replacement?.includes("$") ? rewritten(prefix, pattern, replacement) : undefined;
      const paths = { prefix, forwardedAs: replacement === undefined ? prefix : rewrite, host: rule.get("host").text };
      return targets(entry.get("backend")).map((target) => ({ ...paths, ...target }));
    })
  );
  const defaults = [spec.get("defaultBackend"), spec.get("backend")].flatMap(targets);
  return [...ruled, ...defaults.map((target) => ({ prefix: "", forwardedAs: "", ...target }))];
}

// https://gateway-api.sigs.k8s.io/guides/http-redirect-rewrite/
function gatewayRoutes(resource: Resource): EntranceRoute[] {
  const spec = resource.data.get("spec");
  return spec.get("rules").items.flatMap((rule) => {
    const rewrite = rule.get("filters").items.map((it) => it.get("urlRewrite", "path")).find(({ exists }) => exists);
    const targets = rule.get("backendRefs").items.flatMap((it) => targetOf(it.get("name"), resource));
    return prefixesOf(rule.get("matches"), (it) => it.get("path", "value")).flatMap((prefix) => {
      const forwardedAs = rewrite ? rewrite.get("replacePrefixMatch").text : prefix;
      return targets.map((target) => ({ prefix, forwardedAs, host: spec.get("hostnames").texts[0], ...target }));
    });
  });
}

// https://istio.io/latest/docs/reference/config/networking/virtual-service/
function istioRoutes(resource: Resource): EntranceRoute[] {
  const spec = resource.data.get("spec");
  // One without a gateway only splits the traffic inside the mesh.
  const rules = spec.get("gateways").texts.some((it) => it !== "mesh") ? spec.get("http").items : [];
  return rules.flatMap((rule) => {
    const targets = rule.get("route").items.flatMap((it) => targetOf(it.get("destination", "host"), resource));
    return prefixesOf(rule.get("match"), (it) => it.get("uri").entries[0]?.[1]).flatMap((prefix) => {
      const forwardedAs = rule.get("rewrite", "uri").text ?? prefix;
      return targets.map((target) => ({ prefix, forwardedAs, host: spec.get("hosts").texts[0], ...target }));
    });
  });
}

function prefixesOf({ items }: Data, pathOf: (match: Data) => Data | undefined): string[] {
  return items.length > 0 ? items.map((it) => literalStart(pathOf(it)?.text ?? "")) : [""];
}
