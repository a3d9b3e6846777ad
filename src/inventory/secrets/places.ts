// Secrets that are known by their place: in a URL, in a header, or among the arguments of a well-known program.
import { isPlaceholder, readsAsWords } from "./names.ts";
import { MASK } from "./shapes.ts";

const USER_IN_URL = /(?<=:\/\/)[^\s/@"']{1,256}(?:@[^\s/@"']{1,256})?@/g;
/** A password with a slash in it hides its user from the rule above. */
const PASSWORD_IN_URL = /(?<=:\/\/)[\w.%-]{0,64}:(?!\d{1,5}\/)[^\s@"']{1,256}@/g;

const ARGUMENT = `"[^"\\n]{1,512}"|'[^'\\n]{1,512}'|[^\\s"';&|-][^\\s"']{0,512}`;
const REST_OF_URL = "[^\\s\"'`)<>]{1,512}";

/** Addresses that let anyone in who knows them, up to where their secret starts. */
const WEBHOOKS = [
  "hooks\\.slack\\.com/(?:services|workflows|triggers)/",
  "discord(?:app)?\\.com/api/(?:v\\d{1,2}/)?webhooks/",
  "(?:webhook|outlook)\\.office(?:365)?\\.com/webhook\\w{0,4}/",
  "hooks\\.zapier\\.com/hooks/catch/",
  "api\\.telegram\\.org/bot",
  "api\\.netlify\\.com/build_hooks/",
  "api\\.vercel\\.com/v1/integrations/deploy/",
  "maker\\.ifttt\\.com/trigger/",
  "hc-ping\\.com/",
];

/** Programs, with the flag that takes their password and does not say so. */
const PASSWORD_FLAGS = {
  "(?:docker|podman|buildah|skopeo|nerdctl|oras|registry|az|oc|cf) (?:login|auth)": "-p[ =]?",
  "mongo(?:sh|dump|restore|import|export)?|twine upload": "-p ",
  "(?:mysql|mariadb)[\\w-]{0,8}": "-p",
  "(?:redis|valkey|keydb)-cli": "-a ",
  "sqlcmd|bcp|mosquitto_[ps]ub": "-P ?",
  "ldap(?:search|add|modify|delete)": "-w ",
  "openssl": "-pass(?:in|out|word)? pass:",
  "vercel": "-t ",
  "nuget push": "-k ",
  "codecov|ngrok": "(?:-t|authtoken|add-authtoken) ",
  "curl|wget|http": "(?:-b|--cookie) ",
};

/** Each pattern has two groups: what leads to a secret, and the secret. */
const PLACES = [
  new RegExp(`(${WEBHOOKS.join("|")})(${REST_OF_URL})`, "g"),
  ...Object.entries(PASSWORD_FLAGS).map(([program, flag]) =>
    new RegExp(`(\\b(?:${program})(?: [^|;&\\n]{0,200}?)? ${flag})(${ARGUMENT})`, "g")
  ),
  new RegExp(`(\\bsshpass -p ?|\\bhtpasswd -\\w{0,4}b\\w{0,4}(?: [^\\s|;&]{1,128}){1,2} (?![>|;&]))(${ARGUMENT})`, "g"),
  new RegExp(`(\\becho (?:-n )?)(${ARGUMENT})(?= ?\\|[^|;&\\n]{0,200}(?:-stdin|--with-token|sudo -S|chpasswd))`, "g"),
  /((?:^|\s)(?:-u|-a|--user|--auth|--proxy-user)[ =]?["']?[\w.@-]{1,64}:)(?!\d{1,5}\b)([^\s"']{1,256})/g,
  /(\b(?:IDENTIFIED(?: WITH \w{1,40})? BY|PASSWORD) )('[^'\n]{1,256}')/gi,
  /(\bauthorization["']?[:=,] ?["']?(?:Bearer|Basic|Token|Digest|ApiKey|Bot) )(?!tokens?\b)([^\s"'`,]{1,4096})/gi,
  // The data source names of Go's MySQL driver and of Oracle have no scheme.
  /(\b\w{1,64}:)([^\s:@"']{1,256})(?=@(?:tcp|unix)\()/g,
  /(\bjdbc:oracle:\w{1,8}:\w{1,64}\/)([^\s@"']{1,256})(?=@)/g,
];
const SCHEME_AND_TOKEN = /(\b(?:[Bb]earer|Basic) )([\w.+/=~-]{6,4096})/g;
/** Each of the patterns above needs one of these. */
const HINT = /@|\.com\/|\.org\/bot|(?:^|\s)-|bearer |basic |authoriz|authtoken|identified |password '/i;

/** Text without the users and passwords of its URLs, and with a mask in the other places that hold a secret. */
export function withoutPlacedSecrets(text: string): string {
  if (!HINT.test(text)) return text;
  const withoutUsers = text.replace(USER_IN_URL, (user) => user === "git@" ? user : "").replace(PASSWORD_IN_URL, "");
  return PLACES.reduce((rest, place) => rest.replace(place, masked), withoutUsers)
    .replace(SCHEME_AND_TOKEN, (whole, scheme, token) => readsAsWords(token) ? whole : scheme + MASK);
}

function masked(whole: string, lead: string, secret: string): string {
  return isPlaceholder(secret.replace(/^["']/, "")) ? whole : lead + MASK;
}
