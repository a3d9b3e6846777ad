// Turns a spelt address into a call's host, base and path. Neither a query nor a credential is kept.
import { type Blank, isText, type Spelling, type Written } from "../../code/strings/spelling.ts";
import { withoutCredentials } from "../../inventory/credentials.ts";
import { MASK } from "../../inventory/secrets/shapes.ts";
import { secrecyOf } from "../../inventory/secrets/names.ts";
import type { Call } from "../../inventory/types.ts";
import { isGenericSegment, UNKNOWN } from "./paths.ts";

/** A blank of such a name may stand for several segments. */
export const NAMES_A_PATH =
  /^(sub|relative|api|base)?_?(path|route|action|resource|entity|suffix|operation)(_?name)?$|(ur[il]|endpoint|prefix)$/i;
const NAMES_A_QUERY = /^(query_?(string|params)|\w{0,20}params|qs)$/i;
/** A blank right after a path's last word, or after another blank, is its query. */
const GLUED_QUERY = /(?<=[^`._:=@-])`\w{0,60}`$|(?<=`\w{0,60}`)`\w{0,60}`$/;
/** The blanks that stand for a base address. After a slash, only one that is named so does. */
const FIRST_OF_BASE = /^(?:`\w{0,60}`|\/`\w{0,30}(?:prefix|base|api|version)\w{0,30}`)/i;
const MORE_OF_BASE = /^(?::?`\w{0,60}`|:\d{2,5}\b|\/`\w{0,30}(?:ur[il]|prefix|base|version)\w{0,30}`)/i;
/** `location.protocol` ends in its colon. */
const OPEN_SCHEME = /^`\w{0,60}`:?\/\/(?=`)/;
const MAX_LENGTH = 1000;
const NO_REQUEST = /^(data|blob|file|mailto|javascript|about|chrome[\w-]*):|^\.{1,2}\/[^.]{0,200}\.\w{1,9}$/;
const LONG_HEX = /^[a-f\d]{24,}$/i;

/** The value of a setting or an environment variable. */
export type Lookup = (variable: string) => string | undefined;

export type Target = Pick<Call, "path" | "host" | "base" | "uncertain">;

function wordsOf({ text }: Written): string[] {
  return text.replace(/^(\w+:)?\/\/[^/]*/, "").split(/[?#]/, 1)[0]!.split("/").filter((it) =>
    /^[\w$@~]/.test(it) && /[a-z]/i.test(it)
  );
}

/** Whether a piece names something, and is more than a host or `/api/v1`. */
export function isOwnWord(piece: Written | Blank): piece is Written {
  return isText(piece) && wordsOf(piece).some((word) => !isGenericSegment(word) && !/^(https?|wss?):?$/.test(word));
}

export function hasOwnWord(spelling: Spelling): boolean {
  return spelling.some(isOwnWord);
}

/** Undefined for what is no address of a request. With `mayHaveBase`, a path alone may stand below one that is not seen. */
export function targetOf(spelling: Spelling, lookUp: Lookup, mayHaveBase: boolean): Target | undefined {
  const filled = withValues(spelling, lookUp);
  const text = filled.map(marked).join("").split(/[?#]/, 1)[0]!.trim().replace(OPEN_SCHEME, "");
  if (text.length > MAX_LENGTH) return { path: UNKNOWN, base: "?", uncertain: ["partial"] };
  if (NO_REQUEST.test(text) || /[\s<>"]/.test(text)) return undefined;
  const { host, path, start } = splitAtHost(text) ?? splitAtBlank(text);
  const first = filled.find((it): it is Blank => !isText(it) && !/^(protocol|scheme)$/.test(it.name));
  const baseName = start === "blank" && path !== UNKNOWN ? first?.variable ?? first?.name : undefined;
  const isOpen = start === "blank" || start === "relative" || (start === "root" && mayHaveBase);
  const isAssumed = filled.length !== spelling.length || filled.some((it, index) => it !== spelling[index]);
  return {
    path: withoutSecrets(path, host),
    host: host?.toLowerCase(),
    base: isOpen ? baseName || "?" : undefined,
    uncertain: [...isAssumed ? ["assumed" as const] : [], ...path.includes(UNKNOWN) ? ["partial" as const] : []],
  };
}

/** A blank becomes its name between two backticks, which no address has. A placeholder keeps only its name. */
function marked(piece: Written | Blank): string {
  if (!isText(piece)) return `\`${piece.name.replace(/\W/g, "_").slice(0, 60)}\``;
  return piece.text.replaceAll("`", "").replace(/%[sd]\b/g, "{value}").replace(
    /\$?\{(\w{1,60})(?:[^\w{}][^{}]{0,60})?\}/g,
    "{$1}",
  );
}

interface Split {
  start: "host" | "blank" | "root" | "relative";
  host?: string;
  path: string;
}

function splitAtHost(text: string): Split | undefined {
  // The last scheme counts, since a base may have been put before a whole address.
  const scheme = text.lastIndexOf("://");
  if (scheme < 0 && !/^\/\/[\w-]{1,63}\./.test(text)) return undefined;
  const [authority = "", ...segments] = text.slice(scheme < 0 ? 2 : scheme + 3).split("/");
  const host = authority.slice(authority.lastIndexOf("@") + 1).replace(/:`\w{0,60}`$/, "");
  const path = pathOf(segments.join("/"));
  const [, known, gluedPath] = /^([\w.-]{1,253}(?::\d{1,5})?)(`\w{0,60}`)?$/.exec(host) ?? [];
  if (known) return { start: "host", host: known, path: gluedPath ? UNKNOWN + path.replace(/^\/$/, "") : path };
  const domain = /`(\.[\w-]{1,63}\.[a-z]{2,20})$/.exec(host)?.[1];
  return domain ? { start: "host", host: UNKNOWN + domain, path } : { start: "blank", path };
}

function splitAtBlank(text: string): Split {
  let rest = text;
  for (let blank; (blank = (rest === text ? FIRST_OF_BASE : MORE_OF_BASE).exec(rest));) {
    rest = rest.slice(blank[0].length);
  }
  if (rest !== text) return { start: "blank", path: rest === "" ? UNKNOWN : pathOf(rest) };
  return { start: text.startsWith("/") ? "root" : "relative", path: text === "" ? UNKNOWN : pathOf(text) };
}

/** Fills the settings. Another blank takes its default only where it starts the address. */
function withValues(spelling: Spelling, lookUp: Lookup): Spelling {
  return spelling.flatMap((piece, index): Spelling => {
    if (isText(piece)) return [piece];
    const { variable, fallback } = piece;
    if (variable && secrecyOf(variable)) return [piece];
    const value = variable && lookUp(variable);
    if (value && !value.includes(MASK)) return [{ text: value, at: { file: "", line: 1 } }];
    // An empty default says nothing of what a deployment puts there.
    const isUsable = fallback?.some((it) => !isText(it) || /\w/.test(it.text)) && (variable || index === 0);
    return isUsable ? withValues(fallback!, lookUp) : [piece];
  });
}

function pathOf(text: string): string {
  const segments = text.split("/").filter((it) => it !== "." && it !== "..").map((segment, index, all) => {
    const isLast = index === all.length - 1;
    const own = isLast ? segment.replace(GLUED_QUERY, "") : segment;
    const name = /^`(\w{0,60})`$/.exec(own)?.[1] ?? "";
    if (isLast && NAMES_A_QUERY.test(name)) return "";
    if (NAMES_A_PATH.test(name)) return UNKNOWN;
    return own.replace(/^:(\w{1,60})$/, "{$1}").replace(/`(\w{0,60})`/g, (_, blank) => `{${blank || "value"}}`);
  });
  return `/${segments.join("/")}`.replace(/\/{2,}/g, "/");
}

/** Some secrets are known only by the host that they are sent to. */
function withoutSecrets(path: string, host: string | undefined): string {
  const start = host ? `https://${host}` : "";
  const cleaned = withoutCredentials(start + path);
  return (cleaned.startsWith(start) ? cleaned.slice(start.length) : UNKNOWN).split("/").map((it) =>
    LONG_HEX.test(it) ? MASK : it
  ).join("/");
}
