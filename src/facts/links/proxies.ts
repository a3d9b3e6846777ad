// Links from the targets of reverse proxies, and of the proxies that a front end's development server runs.
import { isInside } from "../../folder/paths.ts";
import { searchCode } from "../../folder/tree/code_text.ts";
import type { Link } from "../../inventory/types.ts";
import { expandVariables } from "../../projects/containers/variables.ts";
import { ownFilesNamed } from "../../projects/own_files.ts";
import { type AddressBook, isThisMachine, parseAddress } from "./addresses.ts";
import type { LinkInput } from "./find_links.ts";

const PROXY_FILE = /\.conf(\.(template|tmpl))?$|^Caddyfile(\.\w+)?$|^envoy[\w.-]*\.ya?ml$|^haproxy\.cfg$/;
/** NGINX, Caddy after its matcher, Envoy, and HAProxy after the server's name. */
const PROXY_TARGET =
  /\b(?:(?:proxy|grpc|fastcgi|uwsgi)_pass|reverse_proxy(?: [/@*]\S{0,200})?|address:|server(?: [\w-]{1,60}(?= \S{1,200}:\d))?)[ \t]{1,40}["']?((?:\w{1,10}:\/\/)?[a-z$][\w.${}-]{0,200}(?::\d+)?)/g;
const DEVELOPMENT_FILE =
  /^(vite|vue|next|nuxt|astro|rsbuild|rspack|webpack)\.[\w.]{0,40}[jt]s$|^proxy[\w.-]{0,40}\.(json|[cm]?js)$|^(setupProxy\.js|package\.json)$/;
/** The first URL under `target`, `destination`, `proxy` or a path. */
const DEVELOPMENT_TARGET =
  /(?:\b(?:target|destination|proxy)["']?|["']\/[\w/*-]{1,60}["']): [^\n,]{0,80}?["'`]((?:https?|wss?):\/\/[\w.-]{1,200}(?::\d+)?)/g;

export function proxyLinks(input: LinkInput, book: AddressBook): Link[] {
  return [...reverseProxyLinks(input, book), ...developmentProxyLinks(input, book)];
}

function reverseProxyLinks({ tree, map, configuration }: LinkInput, book: AddressBook): Link[] {
  return searchCode(tree, ownFilesNamed(tree, PROXY_FILE), PROXY_TARGET).flatMap(({ match, at }) => {
    const from = map.projectOf(at.file);
    const target = expandVariables(match[1]!, (name) => configuration.environment(from, name)?.value);
    return book.link(from, parseAddress(target.replace(/:?\$.*/, "")), at);
  });
}

/** A port on this machine that no project claims is taken for that of the only other server. */
function developmentProxyLinks({ tree, map, findings }: LinkInput, book: AddressBook): Link[] {
  if (map.projects.length < 2) return [];
  const servers = [...new Set(findings.endpoints.map(({ project }) => project))];
  return searchCode(tree, ownFilesNamed(tree, DEVELOPMENT_FILE), DEVELOPMENT_TARGET).flatMap(({ match, at }) => {
    const [from, address] = [map.projectOf(at.file), parseAddress(match[1]!)];
    const [to, other] = servers.filter((project) => project !== from);
    const owner = address && isThisMachine(address) ? book.ownerAt(address).project ?? "." : undefined;
    // A container that is built above the server publishes that server's port.
    const isAssumed = to && !other && owner && owner !== to && isInside(to, owner) && !servers.includes(from);
    if (!isAssumed) return book.link(from, address, at);
    return { from, to, kind: "calls", via: ["http"], uncertain: ["assumed"], evidence: [at] };
  });
}
