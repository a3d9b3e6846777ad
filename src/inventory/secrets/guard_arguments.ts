// Tells the roles, scopes and permissions that a guard is given from its credentials.
import { readsAsWords, secrecyOf } from "./names.ts";

const TAKES_RIGHTS = /role|permi|scope|authorit|polic|granted|secured|^can$|abilit/i;
/** These may as well take a user and a password, or a key. */
const MAY_TAKE_RIGHTS = /authoriz|^auth$|authenticate$|access|guard$/i;
const TAKES_CREDENTIALS = /secret|token|key|pass(?!port)|basic|bearer|digest|credential|hmac|signature/i;
const USUAL_RIGHT =
  /^(?:(?:super)?(?:admin|user)|owner|manager|editor|author|member|moderator|viewer|staff|guest|read|write|view|edit|create|update|delete|manage|list|jwt|session|local)s?$/;
const USUAL_PASSWORD = /^[\w-]{0,32}secret[\w-]{0,32}$|^(?:pass|password|changeme)$/i;

/** Whether a string names a right, given the function or the keyword that takes it, and the strings before it. */
export function namesRight(taker: string, value: string, earlier: string[] = []): boolean {
  if (TAKES_RIGHTS.test(taker) && !secrecyOf(taker)) return true;
  if (TAKES_RIGHTS.test(taker)) return readsAsWords(value);
  if (!MAY_TAKE_RIGHTS.test(taker) || TAKES_CREDENTIALS.test(taker)) return false;
  const isExpression = /\w\(|\s==?\s/.test(value);
  if (isExpression) return true;
  if (!readsAsWords(value) || (USUAL_PASSWORD.test(value) && !/^[a-z]+[A-Z]/.test(value))) return false;
  // A lone word after another may be a user's password. `authorize` is never given a user.
  const isLoneWord = /^[a-z]+$/.test(value) && !USUAL_RIGHT.test(value);
  const isPair = earlier.includes(value) || (earlier.length === 1 && isLoneWord);
  return !isPair || !/^auth(?:enticate)?$/i.test(taker);
}

/** Whose name says what a keyword argument is: the keyword's, as in `roles = …` and `password = …`, or the function's. */
export function takerOfKeyword(callee: string, keyword: string): string {
  if (TAKES_CREDENTIALS.test(keyword)) return "password";
  return TAKES_RIGHTS.test(keyword) && MAY_TAKE_RIGHTS.test(callee) ? keyword : callee;
}

/** Whether a function of this name is likely to be given credentials. */
export function takesCredentials(name: string): boolean {
  return TAKES_CREDENTIALS.test(name);
}
