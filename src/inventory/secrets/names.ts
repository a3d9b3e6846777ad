// Tells from a name, and from the value that it is given, whether that value is a secret.

/** `certain` for `DB_PASSWORD`. `possible` for `STRIPE_KEY` and `PASSWORD_RESET`, where the value decides. */
export type Secrecy = "certain" | "possible";

/** Each name that may be a secret's holds one of these. */
export const SECRET_HINT =
  /pass|pw|secret|token|key|cred|salt|pepper|auth|login|cookie|signature|(?:\b|_)(?:sig|pat)\b/i;

// These patterns meet a name's words in lower case, joined by spaces.
const KIND_OF_KEY = "api|access|private|account|signing|secret|master|encryption|license|auth|hmac|jwt|subscription";
const SECRET = `(?:pass(?:word|wd|phrase|code)|secret|token|(?:${KIND_OF_KEY}) ?key|` +
  "(?:\\b|require|store|key|db|ssh)pass|\\b(?:pwd?|salt|pepper|creds|credential))s?";
const VARIANT = "(?: (?:base|value|hash|hex|b|prod|production|dev|staging|test|live|old|new|\\d{1,3})){0,3}";
const ENDS_IN_SECRET = new RegExp(`${SECRET}${VARIANT}$`);
const MAY_BE_SECRET = new RegExp(
  `${SECRET}\\b|\\b(?:keys?|appkey|auth|authorization|login|cookie|signature|sig|pat)${VARIANT}$`,
);
/** `TOKEN_PATH` and `API_KEY_HEADER` say something about a secret, and are none. */
const DESCRIBES_SECRET = new RegExp(
  "\\b(?:path|route|url|uri|endpoint|prefix|suffix|header|name|field|param|parameter|column|table|type|file|dir|stdin|" +
    "topic|queue|channel|event|subject|exchange|pattern|regex|ttl|expiry|expiration|lifetime|timeout|length|size|limit|" +
    "count|seconds|minutes|hours|days|enabled|required|policy|provider|algorithm|env|ref)s?$",
);
const OTHER_MEANING =
  /\b(?:routing|binding|partition|sort|primary|foreign|unique|cache|public|project|idempotency) keys?$|\b(?:max|min|num|page|cancellation|injection) tokens?$|^(?:proxy|fastcgi|uwsgi|grpc) pass$/;
/** `RESET_PASSWORD` names an action, as the constants of routes and events do. */
const ACTION =
  /\b(?:reset|forg[eo]t|change|update|set|get|create|delete|revoke|refresh|renew|verify|validate|check|confirm|generate|issue|rotate|recover|send|on)\b/;

const MAX_NAME_LENGTH = 128;
const MAX_WORDS_LENGTH = 512;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** Words with digits that are no sign of a password. */
const TECHNICAL_WORD =
  /(?<![a-z\d])(?:v\d{1,2}|oauth[12]|auth0|saml2|fido2|2fa|u2f|x509|s3|ec2|k8s|e2e|b2[bc]|i18n|utf-?8|md5|(?:sha|[ehr]s|aes|base|u?int)-?\d{1,3})(?![a-z\d])/gi;
/** Stands for a value that is kept elsewhere, or was masked already. */
const REFERENCE = /^(?:\$[{(A-Z_]|\$[a-z_]{1,64}$|\$\d$|[#%]?\{|%\w{1,64}%|%[sdv(]|<[\w%]|\*{3}|…|\.{3})/;
/** Code that gives a value, as `os.getenv(…)` and `process.env.TOKEN` do. */
const EXPRESSION =
  /^(?:(?:[a-z][A-Za-z_.:]{0,128}|[A-Z][A-Za-z]{1,64}\.[\w.]{1,64}|ENV)[([]|(?:process|import\.meta|env|this|self|config|settings)\.\w)/;
const NO_VALUE = /^(?:|true|false|null|nil|none|undefined|yes|no|on|off|\d{1,2})$/i;
/** Packages have names such as `jsonwebtoken`. */
const VERSION = /^["']?[\^~>=v]{0,2}\d{1,4}\.\d{1,4}\.[\dx*]{1,4}["']?$/;
const PATH_OR_URL = /^\.{0,2}\/|^\w{2,12}:\/\//;
const NAME_IN_PARTS = /^(?:[a-z]{1,32}\d{0,2}|[#*])(?:[._:-](?:[a-z]{1,32}\d{0,2}|[#*])){1,8}$|^#$/;

function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** How surely a variable, a setting, a flag or a header of this name holds a secret. */
export function secrecyOf(name: string): Secrecy | undefined {
  if (!SECRET_HINT.test(name)) return undefined;
  const words = wordsOf(name.slice(-MAX_NAME_LENGTH)).join(" ");
  if (DESCRIBES_SECRET.test(words) || OTHER_MEANING.test(words)) return undefined;
  if (ENDS_IN_SECRET.test(words)) return ACTION.test(words) ? "possible" : "certain";
  return MAY_BE_SECRET.test(words) ? "possible" : undefined;
}

/** Whether text is made of words alone, as names, paths and sentences are, and few passwords. */
export function readsAsWords(text: string): boolean {
  if (text.length > MAX_WORDS_LENGTH) return false;
  const rest = text.replace(TECHNICAL_WORD, "");
  const shortWords = rest.match(/[a-z][A-Z][a-z]?(?![a-z])/g) ?? [];
  return /^[\p{L}\s_.,:/|*'()[\]{}<>-]*$/u.test(rest) && shortWords.length < 3;
}

/** Whether a value is empty, a switch, a version, or a reference to a value that is kept elsewhere. */
export function isPlaceholder(value: string): boolean {
  return [NO_VALUE, VERSION, REFERENCE, EXPRESSION].some((pattern) => pattern.test(value));
}

/** Whether this value, under this name, is a secret. */
export function isSecret(name: string, value: string): boolean {
  const secrecy = secrecyOf(name);
  if (!secrecy || isPlaceholder(value)) return false;
  if (secrecy === "possible") return !readsAsWords(value) && !isAddress(name, value);
  return !readsAsWords(value) || (!value.startsWith("/") && !spellsName(wordsOf(name), wordsOf(value)));
}

/** Whether a value is a path, a URL or a name with a number. A bare `key` is as often a routing key or a cache's. */
function isAddress(name: string, value: string): boolean {
  return PATH_OR_URL.test(value) || NAME_IN_PARTS.test(value) || (name === "key" && /^[a-z]{1,32}\d$/i.test(value));
}

/** `TOKEN = "oauth/token"` is what something is called. `TOKEN = "my-secret-token"` is a token. */
function spellsName(name: string[], value: string[]): boolean {
  if (value.includes("secret")) return value.every((word) => name.includes(word)) && value.length === name.length;
  return value.includes(name.at(-1)!) || value.join("") === name.join("");
}
