// https://docs.litestar.dev/latest/usage/requests.html, responses.html and security/excluding-and-including-endpoints.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Contract, Target } from "../../../code/adapter/contract.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { listOf, objectOf, propertiesOf } from "../../shared/wire/compose.ts";
import { FORM_TYPE, JSON_TYPE, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { statusIn } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { decoratorChecks } from "../security/libraries.ts";
import { middlewareChecks } from "../security/middleware.ts";
import { hintOf } from "../wire/hints.ts";
import { camelized } from "../wire/names.ts";
import { pythonWire } from "../wire/values.ts";
import { declaredResult, typedReplies } from "./typed_bodies.ts";

const BACKENDS = "JWTAuth JWTCookieAuth OAuth2PasswordBearerAuth SessionAuth";

/** An option of the handler, else of its controller. */
function layered(route: Args, handler: Declaration | undefined, key: string): Operand | undefined {
  return [route.at(key), handler?.owner?.value.get(key)].find((it) => it?.exists);
}

/** A schema as the `config` of a data transfer object narrows and renames it. */
function transferred(schema: Schema, dto: Operand | undefined, wire: Wire): Schema {
  const config = dto?.get("config").call;
  if (!config) return schema;
  if (schema.items) return listOf(transferred(schema.items, dto, wire));
  const [only, excluded] = [config.at("include").words, config.at("exclude").words];
  const rename = (name: string) =>
    config.at("rename_fields").get(name).word ??
      (config.at("rename_strategy").word === "camel" ? camelized(name) : name);
  const kept = propertiesOf(wire.contentOf(schema))
    .filter(({ name }) => (only.length === 0 || only.includes(name)) && !excluded.includes(name))
    .map((it) => ({ ...it, name: rename(it.name), required: it.required && !config.at("partial").flag }));
  return kept.length > 0 ? objectOf(kept) : schema;
}

const backendsIn = remembered((project, cx) => cx.programIn(project).callsOf(BACKENDS));

/** A backend protects all routes but those that it excludes. A pattern that is more than plain text is not judged. */
function backendChecks(route: Args, cx: Context, { project, path }: Target): Check[] {
  return backendsIn(project, cx).map((backend): Check => {
    const key = backend.at("exclude_opt_key").word ?? "exclude_from_auth";
    const patterns = backend.at("exclude").items.map(({ word }) => word);
    const isExcluded = route.at(key).flag || route.at("opt").get(key).flag ||
      patterns.some((it) => it && `^${path}$`.includes(it));
    const isPlain = patterns.every((it) => it && /^\^?[\w/-]*\$?$/.test(it));
    return { verdict: isExcluded ? "unrelated" : isPlain ? "requires" : "unknown", by: backend.name };
  });
}

export function litestarContract(route: Args): Contract {
  return {
    request(cx, { handler }) {
      const data = handler?.parameters.find(({ name }) => name === "data");
      if (!data) return undefined;
      const [wire, hint] = [pythonWire(cx), hintOf(data)];
      const encoding = hint.option("media_type")?.name;
      const mediaType = encoding === "MULTI_PART" ? MULTIPART_TYPE : encoding === "URL_ENCODED" ? FORM_TYPE : JSON_TYPE;
      const schema = transferred(wire.ofType(data.resolvedType), layered(route, handler, "dto"), wire);
      return { mediaType, required: hint.isRequired, schema };
    },
    responses(cx, { handler, method }) {
      if (!handler || method === "WS") return [];
      const wire = pythonWire(cx);
      const status = statusIn(route.at("status_code")) ?? (method === "POST" ? 201 : method === "DELETE" ? 204 : 200);
      const declared = handler.type.kind === "absent" ? undefined : declaredResult(handler.resolvedType, wire);
      const dto = layered(route, handler, "return_dto") ?? layered(route, handler, "dto");
      return typedReplies(handler, status, declared && transferred(declared, dto, wire), wire);
    },
    checks: (cx, target) => [
      ...backendChecks(route, cx, target),
      ...layered(route, target.handler, "middleware")?.items.map((it) => cx.judge(it, target)) ?? [],
      ...middlewareChecks(cx, target),
      ...decoratorChecks(cx, target),
    ],
  };
}
