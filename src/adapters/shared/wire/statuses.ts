// https://www.rfc-editor.org/rfc/rfc9110#name-status-codes
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Operand } from "../../../code/adapter/views.ts";

const NAMES = `101 SwitchingProtocols, 200 Ok Success, 201 Created, 202 Accepted, 203 NonAuthoritativeInformation,
  204 NoContent, 205 ResetContent, 206 PartialContent, 207 MultiStatus, 300 MultipleChoices, 301 MovedPermanently,
  302 Found Redirect, 303 SeeOther, 304 NotModified, 307 TemporaryRedirect, 308 PermanentRedirect, 400 BadRequest,
  401 Unauthorized, 402 PaymentRequired, 403 Forbidden Forbid, 404 NotFound, 405 MethodNotAllowed, 406 NotAcceptable,
  408 RequestTimeout, 409 Conflict, 410 Gone, 411 LengthRequired, 412 PreconditionFailed,
  413 PayloadTooLarge RequestEntityTooLarge ContentTooLarge, 415 UnsupportedMediaType, 417 ExpectationFailed,
  422 UnprocessableEntity UnprocessableContent, 423 Locked, 424 FailedDependency, 428 PreconditionRequired,
  429 TooManyRequests, 500 InternalServerError ServerError, 501 NotImplemented, 502 BadGateway,
  503 ServiceUnavailable, 504 GatewayTimeout, 507 InsufficientStorage`;

const BY_NAME = new Map(
  NAMES.split(/,\s+/).flatMap((row) => {
    const [status, ...names] = row.split(" ");
    return names.map((name) => [name.toLowerCase(), Number(status)]);
  }),
);

/** The status of `404`, `StatusNotFound`, `HTTP_404_NOT_FOUND`, `not_found` and the like. */
export function statusNamed(name: string): number | undefined {
  const digits = /(?<!\d)[1-5]\d\d(?!\d)/.exec(name)?.[0];
  return digits ? Number(digits) : BY_NAME.get(name.replace(/^(Status|HTTP_|SC_)|_/g, "").toLowerCase());
}

export function statusIn(value: Operand): number | undefined {
  return value.exists ? statusNamed(value.name) ?? statusNamed(String(value.number ?? value.word)) : undefined;
}

/** Each status that an expression may be. */
export function statusesOf(value: Expression): number[] {
  return value.sources.flatMap((it) =>
    statusNamed(String(it.constant ?? it.name)) ?? statusNamed(it.holder?.name ?? "") ?? []
  );
}
