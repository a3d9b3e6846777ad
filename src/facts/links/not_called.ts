// An address can be given to a service for other ends than calling it. Its name, or the code around it, tells.
import { type Address, isThisMachine } from "./address.ts";

/** It is compared with a request's, left out of something, or a browser is sent there. */
const NEVER_CALLED =
  /callback|redirect|swagger|openapi|cors|origin|allowed|trusted|whitelist|exclude|ignore|audience|advertis|no_proxy|refere?r|log(in|out)[._-]?(ur[il]|page)|(return|success|cancel|application|launch)[._-]?ur[il]/i;
/** A server is told where its own pages are, for its links and for CORS. What serves nothing is told so to call them. */
const OWN_PAGES = /public(?!.*api)|front[._-]?end|site_?url|(app|web|ui)_?(url|host)|domain|client$|^client_?url/i;
/** An OAuth client's address, which a browser has to reach, or the settings of the client for a service. */
const EITHER = /client(s?[._]|_?url)|hostname/i;
/** A framework calls these by itself. */
const FRAMEWORK_CLIENT =
  /eureka|feign|rest.?client|grpc.client|admin.client|zipkin|otel|config.?(server|ur[il]|import)|consul|nacos|issuer|jwk/i;
const IN_CODE =
  /cors|origin|redirect|callback_?ur[il]|audience|swagger|openapi|\bservers?\(|\bhref\b|frontend_?url|client_?url/i;
const LOGGING = /\b(?:log(?:ger)?|console)\.\w|\bprint/i;
const STATEMENT_END = /;|\n\s*\n|[)\]}][ \t]*\n/;
const MAX_STATEMENT = 300;

/** Whether the address under a key of the settings is called. `serves` says that its reader has endpoints. */
export function isCalledKey(key: string, address: Address, serves: boolean): boolean {
  if (NEVER_CALLED.test(key)) return false;
  if (isReadByFramework(key) || /_addr$/i.test(key)) return true;
  if (OWN_PAGES.test(key)) return !serves && !isThisMachine(address);
  const isForBrowsers = address.scheme !== undefined && (isThisMachine(address) || /oauth|identity|oidc/i.test(key));
  return !EITHER.test(key) || !isForBrowsers;
}

export function isReadByFramework(key: string): boolean {
  return FRAMEWORK_CLIENT.test(key);
}

/** Whether the address at an offset of some code is called, by what its statement says before it. */
export function isCalledInCode(code: string, offset: number): boolean {
  return !IN_CODE.test(leadOf(code, offset));
}

/** Whether an offset of some code is in a message for a log. */
export function isLogged(code: string, offset: number): boolean {
  return LOGGING.test(leadOf(code, offset));
}

function leadOf(code: string, offset: number): string {
  const statement = code.slice(Math.max(offset - MAX_STATEMENT, 0), offset).split(STATEMENT_END).at(-1)!;
  const lines = statement.split("\n");
  const own = lines.at(-1)!;
  // An item of a list has its meaning from the line that opens the list.
  const opener = /^\s*$/.test(own) ? lines.findLast((line) => /[[({=][ \t]*$/.test(line)) ?? "" : "";
  return opener + own;
}
