// The proxies of development servers: Vite's, webpack's, Angular's, Next's rewrites and those like them.
import { searchCode } from "../../../folder/tree/code_text.ts";
import type { Tree } from "../../../folder/tree/tree.ts";
import { pathOfUrl } from "../address.ts";
import { joined, literalStart, rewritten, type WrittenRoute } from "./proxy_route.ts";

export const DEVELOPMENT_FILE =
  /^(vite|vue|next|nuxt|astro|rsbuild|rspack|webpack)\.[\w.]{0,40}[jt]s$|^proxy[\w.-]{0,40}\.(json|[cm]?js)$|^(setupProxy\.js|package\.json)$/;
/** The first URL under `target`, `destination`, `proxy` or a path. */
const TARGET =
  /(?:\b(target|destination|proxy)["']?|["'](\^?\/[\w/.*-]{0,60})["']): [^\n,{]{0,80}?["'`]((?:https?|wss?):\/\/[^\s"'`]{1,300})/g;
/** A path that is a key, or the value of `source` or `context`, or the first argument of a call. */
const MATCHED_PATH =
  /["'](\^?\/[^\s"']{0,100})["']: ?\{|(?:\b(?:source|context)["']?: ?\[?|\(\s{0,40})["'](\/[^\s"']{0,100})["']/g;
const REWRITE =
  /\.replace\(\/((?:\\.|[^\\/\n]){1,100})\/\w?, ?["']([^"'\n]*)|pathRewrite["']?: ?\{\s{0,80}["']([^"'\n]+)["']: ?["']([^"'\n]*)/;
const REACH = 400;

export function developmentRoutes(tree: Tree, file: string): WrittenRoute[] {
  return searchCode(tree, [file], TARGET).map(({ match, at }) => {
    const { 1: key, 2: ownPath, 3: target = "", index, input } = match;
    const before = [...input.slice(Math.max(index - REACH, 0), index).matchAll(MATCHED_PATH)].at(-1);
    const prefix = literalStart(ownPath ?? before?.[1] ?? before?.[2] ?? "");
    const path = pathOfUrl(target);
    // These give the whole new path, and the others a base for it.
    if (key === "destination" || path.includes("*")) return { prefix, forwardedAs: literalStart(path), target, at };
    const options = ownPath ? "" : input.slice(index + match[0].length, index + REACH).split(/\btarget\b/)[0]!;
    const [pattern, replacement] = REWRITE.exec(options)?.slice(1).filter((it) => it !== undefined) ?? [];
    const forwarded = pattern ? rewritten(prefix, pattern, replacement!) : prefix;
    return { prefix, forwardedAs: forwarded === undefined ? undefined : joined(path, forwarded), target, at };
  });
}
