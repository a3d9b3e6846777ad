// The proxies whose settings are directives, with blocks in braces or one to a line.
import { lineFinder } from "../../../formats/lines.ts";
import type { Evidence } from "../../../inventory/types.ts";
import { pathOfUrl } from "../address.ts";
import { joined, literalStart, rewritten, type WrittenRoute } from "./proxy_route.ts";

interface Directive {
  name: string;
  args: string[];
  at: Evidence;
  /** The directive whose block it is in. */
  parent?: Directive;
  block: Directive[];
}

/** A comment, a quoted word, a word that may hold `${name}` or `{name}`, or a mark. */
const TOKEN = /#.*|"[^"\n]*"|'[^'\n]*'|(?:[^\s;{}]|\{[^\s;{}]{1,100}\})+|[;{}\n]/g;
const MAX_DEPTH = 8;

/** All directives, at any depth. `end` closes one. */
function directivesIn(text: string, file: string, end: ";" | "\n"): Directive[] {
  const [all, lineAt] = [[] as Directive[], lineFinder(text)];
  let parent: Directive | undefined, current: Directive | undefined;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "{") [parent, current] = [current ?? parent, undefined];
    else if (token === "}") [parent, current] = [parent?.parent, undefined];
    else if (token === end) current = undefined;
    else if (/^[#;\n]/.test(token)) continue;
    else if (current) current.args.push(token.replace(/^["']|["']$/g, ""));
    else {
      current = { name: token, args: [], at: { file, line: lineAt(index) }, parent, block: [] };
      parent?.block.push(current);
      all.push(current);
    }
  }
  return all;
}

function nearest(directive: Directive | undefined, name: RegExp): Directive | undefined {
  for (let depth = 0; directive && depth < MAX_DEPTH; depth++, directive = directive.parent) {
    if (name.test(directive.name)) return directive;
  }
}

// https://nginx.org/en/docs/http/ngx_http_proxy_module.html#proxy_pass
export function nginxRoutes(text: string, file: string): WrittenRoute[] {
  const all = directivesIn(text, file, ";");
  const upstreams = new Map(all.filter(({ name }) => name === "upstream").map((it) => [it.args[0], it.block]));
  const serversIn = (block: Directive[]) => block.filter(({ name }) => name === "server");
  const [variables, used] = [new Map<string, string>(), new Set<Directive[]>()];
  const routes = all.flatMap(({ name, args: [first = "", second = ""], at, parent }) => {
    if (name === "set") variables.set(first, second);
    if (!/^(proxy|grpc|fastcgi|uwsgi|scgi)_pass$/.test(name)) return [];
    const url = first.replace(/\$\w+/g, (variable) => variables.get(variable) ?? variable);
    const location = nearest(parent, /^location$/);
    const prefix = literalStart(location?.args.at(-1) ?? "");
    const forwardedAs = nginxPath(prefix, pathOfUrl(url), location);
    const upstream = upstreams.get(/^(?:\w+:\/\/)?([^/$]*)/.exec(url)![1]);
    if (!upstream) return { prefix, forwardedAs, target: url, at };
    used.add(upstream);
    return serversIn(upstream).map(({ args, at }) => ({ prefix, forwardedAs, target: `http://${args[0]}`, at }));
  });
  // Another file of the same server may pass to these.
  const others = [...upstreams.values()].filter((it) => !used.has(it)).flatMap(serversIn);
  return [...routes, ...others.map(({ args, at }) => ({ prefix: "", target: `http://${args[0]}`, at }))];
}

/** A rewrite outranks the target's path, which takes the place of the location's. */
function nginxPath(prefix: string, path: string, location: Directive | undefined): string | undefined {
  const [pattern, replacement] = location?.block.find(({ name }) => name === "rewrite")?.args ?? [];
  if (pattern && replacement) return rewritten(prefix, pattern, replacement);
  if (path.includes("$")) return rewritten(prefix, location?.args.at(-1) ?? "", path.replace("$is_args$args", ""));
  return path || prefix;
}

// https://httpd.apache.org/docs/2.4/mod/mod_proxy.html#proxypass
export function apacheRoutes(text: string, file: string): WrittenRoute[] {
  const members = new Map<string, string[]>();
  const routes: WrittenRoute[] = [];
  let section = "";
  for (const { name, args, at } of directivesIn(text, file, "\n")) {
    const [first = "", second = ""] = args.map((it) => it.replace(/"?>$/, ""));
    if (/^<(Location(Match)?|Proxy)$/i.test(name)) section = first;
    if (/^BalancerMember$/i.test(name)) members.set(section, [...members.get(section) ?? [], first]);
    const isProxied = /^ProxyPass(Match)?$/i.test(name) ||
      (/^RewriteRule$/i.test(name) && /\bP\b|proxy/.test(args[2] ?? ""));
    if (!isProxied) continue;
    const [pattern, target] = first.includes("://") ? [section, first] : [first, second];
    const [prefix, path] = [literalStart(pattern), pathOfUrl(target)];
    routes.push({
      prefix,
      forwardedAs: /^ProxyPass$/i.test(name) ? path : rewritten(prefix, pattern, path),
      target,
      at,
    });
  }
  return routes.flatMap((route) => {
    const balancer = /^balancer:\/\/[^/]+/.exec(route.target)?.[0];
    if (!balancer) return route;
    return (members.get(balancer) ?? members.get(`${balancer}/`) ?? []).map((target) => ({ ...route, target }));
  });
}

// https://caddyserver.com/docs/caddyfile/directives/reverse_proxy
export function caddyRoutes(text: string, file: string): WrittenRoute[] {
  const all = directivesIn(text, file, "\n");
  const matchers = new Map(all.filter(({ name }) => name.startsWith("@")).map((it) => [it.name, it]));
  const pathOf = (matcher = "") => {
    const named = matchers.get(matcher);
    const words = named ? [...named.args, ...named.block.flatMap(({ args }) => args)] : [matcher];
    return literalStart(words.find((word) => word.startsWith("/")) ?? "");
  };
  return all.filter(({ name }) => /^(reverse_proxy|php_fastcgi)$/.test(name)).flatMap(({ args, at, parent, block }) => {
    const hasMatcher = /^[/@*]/.test(args[0] ?? "");
    const handler = nearest(parent, /^(handle|handle_path|route)$/);
    const prefix = pathOf(handler?.args[0]) || (hasMatcher ? pathOf(args[0]) : "");
    const stripped = handler?.name === "handle_path"
      ? prefix.replace(/\/$/, "")
      : handler?.block.find(({ name, args }) => name === "uri" && args[0] === "strip_prefix")?.args[1] ?? "";
    const rewrite = [...handler?.block ?? [], ...block].find(({ name }) => name === "rewrite")?.args.at(-1);
    // A rewrite that ends in the request's own path only puts something before it.
    const added = rewrite === undefined
      ? ""
      : /^([^{}]*)\{(?:http\.request\.)?(?:uri|path|uri\.path)\}$/.exec(rewrite)?.[1];
    const isKnown = added !== undefined && prefix.startsWith(stripped);
    const targets = [...args.slice(Number(hasMatcher)), ...block.flatMap((it) => it.name === "to" ? it.args : [])];
    return targets.map((target) => ({
      prefix,
      forwardedAs: isKnown ? joined(added, prefix.slice(stripped.length)) : undefined,
      target: target.replace(/^:/, "localhost:"),
      at,
    }));
  });
}

// https://docs.haproxy.org/3.0/configuration.html#use_backend
export function haproxyRoutes(text: string, file: string): WrittenRoute[] {
  const all = directivesIn(text.replace(/[{}]/g, " "), file, "\n");
  const pathIn = (words: string[]) =>
    words.some((it) => it.startsWith("path")) ? words.find((it) => it.startsWith("/")) : undefined;
  const conditions = new Map(all.filter(({ name }) => name === "acl").map(({ args }) => [args[0], pathIn(args)]));
  const prefixes = new Map(
    all.filter(({ name }) => name === "use_backend").map((
      { args },
    ) => [args[0], pathIn(args) ?? conditions.get(args[2])]),
  );
  const sections = sectionsOf(all);
  const isRewrite = ({ name, args }: Directive) =>
    /^reqi?rep$/.test(name) || /^(set|replace)-(path|uri)$/.test(args[0] ?? "");
  const isRewrittenInFront = sections.some((it) => it[0]!.name === "frontend" && it.some(isRewrite));
  return sections.flatMap((lines) => {
    const prefix = prefixes.get(lines[0]!.args[0]) ?? "";
    const rewrite = lines.find(isRewrite);
    const forwardedAs = rewrite ? haproxyPath(prefix, rewrite.args) : isRewrittenInFront ? undefined : prefix;
    return lines.flatMap(({ name, args, at }) => {
      const target = name === "server" ? args[1] : name === "server-template" ? args[2] : undefined;
      return target ? { prefix, forwardedAs, target, at } : [];
    });
  });
}

/** The directives of each section, its own line first. */
function sectionsOf(all: Directive[]): Directive[][] {
  const sections: Directive[][] = [];
  for (const directive of all) {
    if (/^(frontend|backend|listen)$/.test(directive.name) || sections.length === 0) sections.push([]);
    sections.at(-1)!.push(directive);
  }
  return sections;
}

function haproxyPath(prefix: string, [action, first = "", second = ""]: string[]): string | undefined {
  if (action === "replace-path") return rewritten(prefix, first, second.replace("\\", "$"));
  const [, pattern, replacement] = /^%\[path,regsub\(([^,]{1,200}),([^,)]{0,200})/.exec(first) ?? [];
  return pattern ? rewritten(prefix, pattern, replacement!) : undefined;
}
