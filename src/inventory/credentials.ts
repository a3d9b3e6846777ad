const MASK = "***";
const SECRET_WORD =
  "(?:pass(?:word|wd|phrase)?|pwd|secret|token|api[_-]?key|(?:access|private|account|signing)[_-]?key)";

const USER_IN_URL = /(?<=:\/\/)[^\s/@"']{1,256}(?:@[^\s/@"']{1,256})?@/g;
/** A password with a slash in it hides its user from the rule above. */
const PASSWORD_IN_URL = /(?<=:\/\/)[\w.%-]{0,64}:(?!\d+\/)[^\s@"']{1,256}@/g;
const VALUE = `("[^"]{0,512}"|'[^']{0,512}'|[^\\s"';&,)]{1,512})`;
const ASSIGNMENT = new RegExp(`(${SECRET_WORD}s?(?:_[A-Z]{1,12})?=)(?![$<{%])${VALUE}`, "gi");
const FLAG = new RegExp(`(--[\\w-]{0,32}${SECRET_WORD} |\\b(?:Bearer|Basic) (?=\\S{16}))(?![$<{%-])${VALUE}`, "gi");
const USER_FLAG = /((?:^|\s)(?:-u|--user) ["']?[\w.-]{1,64}:)(?![\d$]+\b)[^\s"']{1,256}/g;
const MYSQL_PASSWORD = /(\bmysql\w{0,8} [^|;&\n]{0,200}?-p)(?![\s$])\S{1,256}/g;
const KNOWN_TOKEN =
  /\b(?:gh[pousr]_\w{30,255}|github_pat_\w{30,255}|glpat-[\w-]{20,64}|xox[abprs]-[\w-]{10,255}|AKIA[A-Z\d]{16}|AIza[\w-]{35}|[sr]k[_-](?:live|test|proj|ant)[_-][\w-]{16,255}|npm_[A-Za-z\d]{36}|eyJ[\w-]{10,512}\.eyJ[\w.-]{10,2048})/g;
/** Each of the patterns above needs one of these. */
const MAY_HOLD_CREDENTIALS = /[@=]|-[-up]|bearer |basic |gh[pousr]_|_pat_|glpat|xox|akia|aiza|[sr]k[_-]|npm_|eyj/i;

/** Text without the credentials in its URLs, flags and assignments, and without tokens of well-known forms. */
export function withoutCredentials(text: string): string {
  if (!MAY_HOLD_CREDENTIALS.test(text)) return text;
  return text
    .replace(USER_IN_URL, (user) => user === "git@" ? user : "")
    .replace(PASSWORD_IN_URL, "")
    .replace(ASSIGNMENT, `$1${MASK}`)
    .replace(FLAG, `$1${MASK}`)
    .replace(USER_FLAG, `$1${MASK}`)
    .replace(MYSQL_PASSWORD, `$1${MASK}`)
    .replace(KNOWN_TOKEN, MASK);
}

const SECRET_NAME = new RegExp(`${SECRET_WORD}(?![a-z])|credential|(^|[_.-])key$|salt`, "i");

/** Whether a variable or a setting of this name may hold a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1_$2")) && !/routing|path$|prefix$|topic$/i.test(name);
}

const STRING_LITERAL = /(["'`])((?:(?!\1).){4,2048})\1/g;
const PLAIN_ENTRY = /^(\s{0,64}(?:- |export |ENV |ARG )?["']?([\w.-]{1,128})["']?\s{0,8}[:=]\s{0,8})[^\s"'`({[]\S*$/;

/** A line of source or settings, fit to be shown. Where the line names a secret, its values are masked. */
export function maskSourceLine(line: string): string {
  const text = withoutCredentials(line.slice(0, 2048));
  const entry = PLAIN_ENTRY.exec(text);
  if (entry && isSecretName(entry[2]!)) return entry[1] + MASK;
  const start = [...text.matchAll(/[\w.-]+/g)].find(({ 0: word, index }) =>
    isSecretName(word) && !"/:{".includes(text[index - 1] ?? " ")
  )?.index;
  if (start === undefined) return text;
  return text.replace(
    STRING_LITERAL,
    (literal, quote, content, index) =>
      index > start && !/^\/[\w/:{}<>-]*$/.test(content) ? quote + MASK + quote : literal,
  );
}
