// Secrets that are known by their own text, whatever stands around them.

/** What stands in place of a secret. */
export const MASK = "***";

const TOKEN_SHAPES = {
  github: "gh[pousr]_\\w{30,255}|github_pat_\\w{30,255}",
  gitlab: "gl(?:pat|dt|rt|ptt|cbt)-[\\w.-]{20,128}",
  slack: "x(?:ox[abeprs]|app)-[\\w-]{10,255}",
  aws: "(?:AKIA|ASIA)[A-Z\\d]{16}\\b",
  google: "AIza[\\w-]{35}|ya29\\.[\\w.-]{20,512}|GOCSPX-[\\w-]{20,64}",
  stripeAndModels:
    "[sr]k[_-](?:live|test|proj|ant|or|svcacct)[_-][\\w-]{16,255}|(?:sk-|whsec_|gsk_|hf_)[A-Za-z\\d]{24,255}",
  registries: "npm_[A-Za-z\\d]{36}|pypi-AgE[\\w-]{20,512}|dckr_pat_[\\w-]{20,64}|rubygems_[a-f\\d]{48}",
  sendgrid: "SG\\.[\\w-]{16,32}\\.[\\w-]{16,64}",
  hexWithPrefix: "(?:shp(?:at|ca|pa|ss)_|do[opr]_v1_|sq[apu]_|dapi|key-|SK)[a-f\\d]{32,64}\\b",
  vault: "hv[sb]\\.[\\w-]{24,512}",
  age: "AGE-SECRET-KEY-1[A-Z\\d]{58}",
  jwt: "eyJ[\\w-]{10,512}\\.eyJ[\\w.-]{10,4096}",
};
const TELEGRAM_TOKEN = "(?<!\\d)\\d{6,12}:[\\w-]{34,36}(?![\\w-])";
const KNOWN_TOKEN = new RegExp(`(?<![A-Za-z\\d])(?:${Object.values(TOKEN_SHAPES).join("|")})|${TELEGRAM_TOKEN}`, "g");

/** A key whose end is missing, as in text that was cut, runs to the end of the text. */
const PRIVATE_KEY = /(-----BEGIN [A-Z\d ]{0,32}PRIVATE KEY(?: BLOCK)?-----)(?!["'`])[^]+?(?=-----END |$)/g;

/** The length of the shortest text that is taken for a secret by its shape. */
const SHORTEST_TOKEN = 20;
const LONG_RUN = /[\w+/-]{20,}={0,2}/g;
const INTEGRITY_HASH_OR_ULID = /^sha\d{1,3}-|^0[01][\dA-Z]{24}$/;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** In names, nearly all characters belong to words. In random text, about a fifth seem to. */
const MAX_SHARE_OF_WORDS = 0.45;
const MAX_NUMBERS_IN_NAME = 3;
const MAX_MEAN_PIECE_LENGTH = 3.2;

/** Text without private keys and tokens of well-known forms. */
export function withoutKnownTokens(text: string): string {
  return text.length < SHORTEST_TOKEN ? text : text.replace(PRIVATE_KEY, `$1${MASK}`).replace(KNOWN_TOKEN, MASK);
}

/** Text without long random strings. Hexadecimal ones stay, since hashes and UUIDs look the same. */
export function withoutRandomStrings(text: string): string {
  return text.replace(LONG_RUN, (run) => {
    if (INTEGRITY_HASH_OR_ULID.test(run)) return run;
    // A slash is a letter of base64, and also what separates a path's segments.
    const startsAsPath = /^\/|^[a-z]{2,32}\//.test(run);
    if (!startsAsPath && isRandom(run)) return MASK;
    return run.split("/").map((segment) => isRandom(segment) ? MASK : segment).join("/");
  });
}

function isRandom(run: string): boolean {
  if (run.length < SHORTEST_TOKEN) return false;
  const parts = run.split(/[-_/+=]/).filter((part) => !/^(?:0x)?[a-f\d]*$/i.test(part));
  if (parts.some(isStrewnWithDigits)) return true;
  const length = parts.join("").length;
  const pieces = parts.flatMap((part) => part.match(PIECE) ?? []);
  // Short words between separators make a name, such as `fk_usr_org_id`.
  const mixesWithinParts = pieces.length >= 2 * parts.length + 3;
  if (length < SHORTEST_TOKEN || !mixesWithinParts || length / pieces.length > MAX_MEAN_PIECE_LENGTH) return false;
  return pieces.filter(isWord).join("").length / length < MAX_SHARE_OF_WORDS;
}

function isStrewnWithDigits(part: string): boolean {
  return part.length >= SHORTEST_TOKEN && (part.match(/\d+/g) ?? []).length > MAX_NUMBERS_IN_NAME;
}

function isWord(piece: string): boolean {
  if (/^(?:Id|By|To|Of|In|On|Is|Or|At|Db)$/.test(piece)) return true;
  const canBeSpoken = /[aeiouy]/i.test(piece) && !/[^aeiouy]{5}|q[^ul]|j[^aeiousw]/i.test(piece);
  return canBeSpoken && piece.length >= (/^[A-Z][a-z]/.test(piece) ? 3 : 4);
}
