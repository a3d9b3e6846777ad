// https://spec.openapis.org/oas/v3.1.0#security-scheme-object. A scan knows what asks for credentials, and seldom in
// which form, so each scheme is marked as assumed.
import { words } from "../../formats/inflection.ts";
import type { Endpoint } from "../../inventory/types.ts";

const CREDENTIAL = /\b(api ?key|token|session|sid|auth)\b/;
const NO_CREDENTIAL = /\b(csrf|xsrf|page|next|continuation)\b/;

/** Gives each operation its requirements, and then the schemes that they name. */
export class SecuritySchemes {
  readonly #schemes = new Map<string, object>();

  /** Nothing is said of an endpoint whose state is unknown. */
  requirementsOf(endpoint: Endpoint): object[] | undefined {
    const state = endpoint.authentication?.state ?? "unknown";
    if (state === "unknown") return undefined;
    if (state === "none") return [];
    const [name, scheme] = schemeOf(endpoint);
    this.#schemes.set(name, { ...scheme, "x-uncertain": ["assumed"] });
    return [{ [name]: [] }, ...state === "optional" ? [{}] : []];
  }

  get schemes(): Record<string, object> | undefined {
    return this.#schemes.size > 0 ? Object.fromEntries(this.#schemes) : undefined;
  }
}

function schemeOf({ authentication, parameters }: Endpoint): [name: string, scheme: object] {
  const spoken = authentication!.by.flatMap(words).join(" ");
  if (/\b(bearer|jwt|oauth2?|oidc|sanctum)\b/.test(spoken)) return ["bearer", { type: "http", scheme: "bearer" }];
  if (/\bbasic\b/.test(spoken)) return ["basic", { type: "http", scheme: "basic" }];
  const carrier = parameters.find(({ name, in: place }) => {
    const own = words(name).join(" ");
    return (place === "header" || place === "cookie") && CREDENTIAL.test(own) && !NO_CREDENTIAL.test(own);
  });
  if (carrier) {
    return [`${carrier.in}.${carrier.name.replace(/[^\w.-]/g, "_")}`, {
      type: "apiKey",
      in: carrier.in,
      name: carrier.name,
    }];
  }
  const description = "The code asks for credentials, in a form that the scan does not know. See x-authentication.";
  return ["credentials", { type: "apiKey", in: "header", name: "Authorization", description }];
}
