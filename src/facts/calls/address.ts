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
const NAMES_A_QUERY = /query|params?$|search|^qs$|^q$|filters?$|^args$/i;
const NO_REQUEST = /^(data|blob|file|mailto|javascript|about|chrome[\w-]*):|^\.{1,2}\/.*\.\w+$/;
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
  const assumed = filled.length !== spelling.length || filled.some((it, index) => it !== spelling[index]);
  const whole = filled.map((it) =>
    isText(it)
      ? it.text.replace(/%[sd]\b/g, "{value}").replace(/\$?\{([\w.-]{1,60})[^{}]{0,60}\}/g, "{$1}")
      : `\0${it.name.replace(/\W/g, "_")}\0`
  ).join("");
  const text = whole.split(/[?#]/, 1)[0]!.trim();
  if (NO_REQUEST.test(text) || /[\s<>"]/.test(text)) return undefined;
  // The last scheme counts, since a base may have been put before a whole address.
  const [, authority, rest = text] = /^(?:.*:\/\/|\/\/(?=[^/]*\.))([^/]*)(.*)/.exec(text) ?? [];
  const host = authority?.slice(authority.lastIndexOf("@") + 1).replace(/:\0\w*\0$/, "");
  const isHostKnown = host !== undefined && /^[\w.-]+(:\d+)?$/.test(host);
  const knownEnd = /^[\w.\0-]*\0(\.[\w-]+\.[a-z]{2,})$/.exec(host ?? "")?.[1];
  const leading = host === undefined
    ? /^(\/?\0\w*\0(?:\/(?=\0\w*(?:ur[il]|prefix|base|version)\w*\0))?)+/i.exec(
      rest.startsWith("/") && !/^\/\0\w*(prefix|base|api|version)/i.test(rest) ? "" : rest,
    )?.[0] ?? ""
    : "";
  const gluedToHost = host === undefined ? undefined : /^([\w.-]+(?::\d+)?)\0\w*\0$/.exec(host)?.[1];
  const path = gluedToHost
    ? UNKNOWN + pathOf(rest).replace(/^\/$/, "")
    : leading === rest && host === undefined
    ? UNKNOWN
    : pathOf(rest.slice(leading.length));
  const isOpen = leading !== "" ||
    (host === undefined ? mayHaveBase || !rest.startsWith("/") : !isHostKnown && !knownEnd && !gluedToHost);
  const first = filled.find((it): it is Blank => !isText(it));
  const baseName = (leading || host) && (first?.variable ?? first?.name);
  const ownHost = isHostKnown ? host : gluedToHost ?? (knownEnd && UNKNOWN + knownEnd);
  return {
    path: withoutSecrets(path, ownHost),
    host: ownHost?.toLowerCase(),
    base: isOpen ? (path !== UNKNOWN && baseName) || "?" : undefined,
    uncertain: [...assumed ? ["assumed" as const] : [], ...path.includes(UNKNOWN) ? ["partial" as const] : []],
  };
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
  const segments = text.replace(/^(\.{1,2}\/)+/, "").split("/").map((segment, index, all) => {
    const isLast = index === all.length - 1;
    // What is glued to the end of a path is its query.
    const own = isLast ? segment.replace(/(?<=[^\0._:=@-])\0\w*\0$|(?<=\0\w{0,60}\0)\0\w*\0$/, "") : segment;
    const name = /^\0(\w*)\0$/.exec(own)?.[1];
    if (name !== undefined && isLast && NAMES_A_QUERY.test(name) && /query|params|^qs/i.test(name)) return "";
    if (name !== undefined && NAMES_A_PATH.test(name)) return UNKNOWN;
    return own.replace(/^:(\w+)$/, "{$1}").replace(/\0(\w*)\0/g, (_, blank) => `{${blank || "value"}}`);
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
