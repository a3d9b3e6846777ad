// A line of a scanned file is shown whole, so more of it is masked than of a fact: whatever may be a secret.
import { withoutCredentials } from "../credentials.ts";
import { namesRight } from "./guard_arguments.ts";
import { isPlaceholder, isSecret, readsAsWords, secrecyOf } from "./names.ts";
import { MASK } from "./shapes.ts";

const MAX_READ_LENGTH = 4096;
const MAX_LINES_ABOVE = 200;

/** In these, any value may be a secret. */
const VARIABLES_FILE = /(?:^|[/.])env(?:rc)?(?:$|[.-](?![cm]?[jt]sx?$|py$|go$|r[bs]$|php$))/;
const KEY_FILE = /\.(?:pem|key|ppk)$|(?:^|\/)(?:id_[a-z\d]{3,8}|\.htpasswd|\.netrc|\.pgpass)$/;
/** In these, a value needs no quotes. */
const SETTINGS_FILE = /\.(?:ya?ml|properties|ini|cfg|conf|toml|mk)(?:\.\w{1,10})?$|(?:^|\/)(?:Makefile|\.\w{1,20}rc)$/;

const ENTRY =
  /^(\s{0,200}(?:- |export )?["']?([\w.-]{1,128})["']?(?:\s{0,32}[:?]?[:=]\s{0,32}| (?=\S{1,256}$)))(\S.*)?$/;
const STRING_OR_NAME = /(["'`])((?:(?!\1)(?:\\.|[^\\])){0,4096})(\1|$)|[A-Za-z_][\w-]{0,128}/g;
const PATH_OR_VERSION = /^\^?[/:][\w/:{}<>$*?.-]{0,512}$|^[\^~>=v]{0,2}\d{1,4}\.[\dx*][\w.+-]{0,32}$/;
const SAMPLE_VALUE = /\b(?:default|const|enum|examples?)["']?: ?/;
const STRUCT_TAG = /^\w{1,32}:"/;
const DEFAULT_IN_TAG = /(default:")[^"]{1,512}/i;
const CHECKS_ACCESS = /auth|guard|access|login|verify|check|protect|require.|sign|jwt|crypt|connect|session/i;
const TAKES_PASSWORD = /^(?:http_?)?basic|basic_?auth|^bearer|^Accounts$|hmac|^cookieParser$/i;

/** One of a file's lines, without what may be a secret. The lines above it say what it is a part of. */
export function maskedLine(file: string, lines: string[], index: number): string {
  const line = lines[index]!.slice(0, MAX_READ_LENGTH).trimEnd();
  const above = lines.slice(Math.max(0, index - MAX_LINES_ABOVE), index).map((it) => it.slice(0, MAX_READ_LENGTH));
  if (KEY_FILE.test(file) || isInPrivateKey(above)) return MASK;
  if (VARIABLES_FILE.test(file)) return /^[^=]{1,128}=/.exec(withoutCredentials(line))?.[0].concat(MASK) ?? MASK;
  if (!SETTINGS_FILE.test(file)) return withoutCredentials(withoutSecretStrings(line, openName(above.at(-1) ?? "")));
  const [, lead = "", name = "", value = ""] = ENTRY.exec(line) ?? [];
  if (continuesSecret(line, name, above)) return (lead.includes(":") ? lead : "") + MASK;
  const isSecretEntry = secrecyOf(name) === "certain" ? !isPlaceholder(value) : isSecret(name, value);
  return isSecretEntry ? lead + MASK : withoutCredentials(withoutSecretSample(line));
}

/** An API document may give a value of a parameter or a property on the line of its name. */
function withoutSecretSample(line: string): string {
  const sample = SAMPLE_VALUE.exec(line);
  const names = sample ? line.slice(0, sample.index).match(/[\w-]{1,128}/g) ?? [] : [];
  return names.some((name) => secrecyOf(name) === "certain") ? line.slice(0, sample!.index) + sample![0] + MASK : line;
}

function isInPrivateKey(above: string[]): boolean {
  const border = above.findLast((line) => /-----(?:BEGIN|END) /.test(line)) ?? "";
  return /-----BEGIN [A-Z\d ]{0,32}PRIVATE KEY/.test(border) && !border.includes("-----END ");
}

/** Whether a line of settings holds the value of a secret that is named above it. */
function continuesSecret(line: string, name: string, above: string[]): boolean {
  const previous = above.at(-1)?.trimEnd() ?? "";
  if (name === "value") return secrecyOf(/\bname: ["']?([\w.-]{1,128})/.exec(previous)?.[1] ?? "") !== undefined;
  if (previous.endsWith("\\")) return secrecyOf(ENTRY.exec(previous)?.[2] ?? "") === "certain";
  const indentOf = (text: string) => text.search(/\S/);
  const parent = above.findLast((it) => indentOf(it) >= 0 && indentOf(it) < indentOf(line)) ?? "";
  const [, , key = "", start = ""] = ENTRY.exec(parent.trimEnd()) ?? [];
  if (key === "stringData") return true;
  if (key === "data") return above.findLast((it) => it.startsWith("kind:"))?.includes("Secret") ?? false;
  return /^[|>]/.test(start) ? secrecyOf(key) !== undefined : secrecyOf(key) === "certain" && !line.includes(":");
}

/** The name that a line of code leaves open, as `SECRET =` and `basicAuth(` do. */
function openName(line: string): string {
  return /([\w-]{1,128})["']?\s{0,8}(?:[=:(]|=>|= ?[(\\]|\(\{)$/.exec(line.trimEnd().slice(-256))?.[1] ?? "";
}

/** Masks the strings that follow a secret's name, and those that a check of access is given, except for rights. */
function withoutSecretStrings(line: string, opened: string): string {
  const isSecretWord = (word: string) => secrecyOf(word) === "certain" || TAKES_PASSWORD.test(word);
  let followsSecret = isSecretWord(opened);
  let followsCheck = CHECKS_ACCESS.test(opened);
  let taker = opened;
  let earlier: string[] = [];

  function isShown(content: string, after: string): boolean {
    if (PATH_OR_VERSION.test(content) || isPlaceholder(content) || namesRight(taker, content, earlier)) return true;
    const isKey = /^(?::|\s?=>|\])/.test(after);
    const isSecretsName = secrecyOf(content) !== undefined &&
      /^[A-Z\d]{1,32}_[A-Z\d_]+$|^[a-z]+[._][a-z._-]+$|^X-/.test(content);
    if (isSecretsName || (isKey && readsAsWords(content))) return true;
    const isGivenToGuard = namesRight(taker, "admin");
    const mayBePassword = !/\s/.test(content) && !readsAsWords(content);
    return !followsSecret && !isGivenToGuard && !(followsCheck && mayBePassword);
  }

  return line.replace(STRING_OR_NAME, (whole, quote?: string, content = "", end = "", at = 0) => {
    if (STRUCT_TAG.test(content)) return followsSecret ? whole.replace(DEFAULT_IN_TAG, `$1${MASK}`) : whole;
    const shown = !quote || isShown(content, line.slice(at + whole.length));
    const name = quote ? /^[\w.:-]{1,128}$/.exec(content)?.[0] ?? "" : whole;
    followsSecret ||= isSecretWord(name);
    followsCheck ||= CHECKS_ACCESS.test(name) || secrecyOf(name) !== undefined;
    if (quote) earlier.push(content);
    else [taker, earlier] = [whole, []];
    return shown ? whole : quote + MASK + end;
  });
}
