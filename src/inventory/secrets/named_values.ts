// Secrets that follow their name: in assignments, flags, headers, markup and sentences.
import { isPlaceholder, isSecret, readsAsWords, secrecyOf, SECRET_HINT } from "./names.ts";
import { MASK } from "./shapes.ts";

/** A value that follows a name, with the text after it. */
interface Named {
  name: string;
  value: string;
  isQuoted: boolean;
  after: string;
}

/** A way to write a name before a value. The first group of `lead` is the name. */
interface Form {
  lead: RegExp;
  holdsSecret(named: Named): boolean;
}

/** The start of a value says what it is. Reading all of each would be slow where one value holds many names. */
const MAX_JUDGED_LENGTH = 128;
const NAME = "(?<![\\w.-])([\\w.-]{1,128})";
const CLOSING = "(?:\\\\?[\"'`]\\]?|\\*\\*)?";
const QUOTED_VALUE = /^(\\?["'`])((?:(?!\1)(?:\\.|[^\n])){0,4096})/;
/** Punctuation ends a value only where a space follows, since passwords hold it too. */
const BARE_VALUE = /^(?:[^\s"'`;&,.)<]|[;&,.)](?![\s"'`;&,.)]|$|[\w.-]{1,64}=|User Id=)){1,4096}/;
const CALL_OR_TYPE = /^(?:[$@]?[A-Za-z_][\w.:>-]{0,128})?[([]|^(?:[A-Z][a-z]{1,32}){1,4}(?:Token|Credentials?|Key)$/;
const ENDS_CLAUSE = /^(?:$|[^\w (]| [^\w]| (?:and|to|for|on|in|or|at|when|by|https?)\b)/;
/** What sentences and signatures say of a password. */
const SAID_OF_SECRETS =
  /^(?:\w{2,32}(?:ed|ing|ly|able)|an?|the|not|now|also|still|used|sent|set|kept|valid|invalid|wrong|correct|incorrect|empty|blank|missing|optional|mandatory|present|absent|weak|strong|too|reset|active|unique|shown|hidden|given|known|unknown|str|text|bool|boolean|int|number|bearer|basic)$/i;

/** In a command, even a plain word is a secret where the name says so. */
function isSecretArgument({ name, value }: Named): boolean {
  const isKeyVariable = /^[A-Z\d_]{1,128}_(?:KEY|AUTH)$/.test(name) && secrecyOf(name) && !/^\.{0,2}\//.test(value);
  return secrecyOf(name) === "certain" || isKeyVariable ? !isPlaceholder(value) : isSecret(name, value);
}

/** In a sentence, a plain word is a secret only where it ends the clause: `password: swordfish.` */
function isSecretInSentence({ name, value, isQuoted, after }: Named): boolean {
  if (!isQuoted && CALL_OR_TYPE.test(value)) return false;
  if (isQuoted || !readsAsWords(value)) return isSecret(name, value);
  return secrecyOf(name) === "certain" && !isPlaceholder(value) && !SAID_OF_SECRETS.test(value) &&
    !value.startsWith("/") && ENDS_CLAUSE.test(after);
}

/** Nobody chooses a token, so in "the token is spent" the word is no token. */
function describesToken({ name, value }: Named): boolean {
  return /^(?:access )?tokens?$/i.test(name) && readsAsWords(value);
}

/** Where nothing but a name precedes it, a value has to look like a password. */
function looksLikePassword({ name, value }: Named): boolean {
  return /^[^\s/({[]{6,4096}$/.test(value) && /\d/.test(value) && !readsAsWords(value) && isSecret(name, value);
}

const FORMS: Form[] = [
  // NAME=value, -Dname=value, --name=value, ?name=value
  { lead: new RegExp(`${NAME}=(?![=>])`, "g"), holdsSecret: isSecretArgument },
  // --name value, ENV NAME value, npm config set name value
  {
    lead:
      /(?:(?<![\w-])--?(?!no-)|\b(?:ENV|ARG|setx|setenv|(?:config|configure|secrets?) set) (?:\S{1,128}:)?)([\w.-]{2,128})(?: {1,8}|", ?(?="))(?!"?[-|&>])/g,
    holdsSecret: isSecretArgument,
  },
  // name: value, "name": "value", name = value, name => value, name == value
  {
    lead: new RegExp(
      `${NAME}${CLOSING}(?:[ \\t]{0,32}(?::=|=>|[?!=]?={1,2})|:(?:\\*\\*)?(?=[\\s"'\\\\]))[ \\t]{0,32}`,
      "g",
    ),
    holdsSecret: isSecretInSentence,
  },
  // <name>value</name>
  { lead: /<([\w.-]{1,128})>(?=[^<\n]{1,4096}<\/)/g, holdsSecret: isSecretArgument },
  // key="name" value="value", { name: "name", value: "value" }
  {
    lead: /\b(?:key|name)"?[=:] ?["']?([\w.:-]{1,128})["']?,?\s{1,64}"?(?:default)?value"?[=:] ?/gi,
    holdsSecret: isSecretArgument,
  },
  // ${NAME:-value}
  { lead: /\$\{([\w.-]{1,128}):[-=]?(?![?+])/g, holdsSecret: isSecretArgument },
  // the password is value, the API key for staging is value
  {
    lead:
      /\b((?:api |access |secret |license )?[a-z_]{3,64})(?: (?:for|of)(?: [\w@.-]{1,40}){1,3}?)? (?:is set to|is|was|defaults to):? /gi,
    holdsSecret: (named) => isSecretInSentence(named) && !describesToken(named),
  },
  // X-Api-Key:value
  { lead: /(?:-H|--header) ["']?([\w-]{1,128}):(?! )/g, holdsSecret: isSecretArgument },
  // | Password | value |
  {
    lead: /\| ?\**([\w -]{1,40}?)\** {0,32}\| {0,8}(?=[^\s|]{1,128} {0,32}\|)/g,
    holdsSecret: (named) => isSecretInSentence(named) && !/^[A-Z][a-z]+$/.test(named.value),
  },
  // user admin and password value
  { lead: /\buser(?:name)?:? \S{1,64}(?:,| and| with) (password) /gi, holdsSecret: isSecretInSentence },
  // API key: value
  { lead: /\b((?:api|access|secret|license) key): /gi, holdsSecret: isSecretInSentence },
  // name:value, password value
  { lead: new RegExp(`${NAME}:(?!//)`, "g"), holdsSecret: looksLikePassword },
  {
    lead: /\b(password|passphrase|requirepass|secret|token|api key) /gi,
    holdsSecret: (named) => looksLikePassword(named) || (named.isQuoted && isSecret(named.name, named.value)),
  },
];

/** `Log in as admin / swordfish` */
const ACCOUNT =
  /(\b(?:log ?in|sign in|credentials|account)\b[^.\n]{0,40}?[ `(](?:admin|root|demo|guest|test|[\w.+-]{1,64}@[\w.-]{1,64})`?(?: \/ |[/:])`?)[^\s`/]{2,128}[^\s`/.,)](?![\w/])/gi;

/** Text with a mask for each value that its name shows to be a secret. */
export function withoutNamedSecrets(text: string): string {
  if (!/[\s=:>]/.test(text)) return text;
  const rest = SECRET_HINT.test(text) ? FORMS.reduce(maskForm, text) : text;
  return rest.replace(ACCOUNT, `$1${MASK}`);
}

function maskForm(text: string, { lead, holdsSecret }: Form): string {
  let [result, copied] = ["", 0];
  for (const { 0: whole, 1: name = "", index } of text.matchAll(lead)) {
    if (index < copied || !secrecyOf(name)) continue;
    const at = index + whole.length;
    const isDefault = whole.startsWith("${");
    const judged = firstValue(text.slice(at, at + MAX_JUDGED_LENGTH), isDefault);
    if (!judged || !holdsSecret({ name, ...judged })) continue;
    const { start, value } = firstValue(text.slice(at), isDefault)!;
    result += text.slice(copied, at + start) + MASK;
    copied = at + start + value.length;
  }
  return result + text.slice(copied);
}

/** The value that a text starts with. A variable's default ends with its braces. */
function firstValue(text: string, isDefault: boolean): Omit<Named, "name"> & { start: number } | undefined {
  const [, quote = "", quoted] = QUOTED_VALUE.exec(text) ?? [];
  const whole = quoted ?? BARE_VALUE.exec(text)?.[0];
  if (whole === undefined) return undefined;
  const value = isDefault ? whole.split("}", 1)[0]! : whole;
  return { start: quote.length, value, isQuoted: quote !== "", after: text.slice(quote.length + value.length) };
}
