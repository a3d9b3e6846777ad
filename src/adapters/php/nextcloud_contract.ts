// https://docs.nextcloud.com/server/latest/developer_manual/client_apis/OCS/ocs-openapi.html
import type { Context } from "../../code/adapter/adapter.ts";
import type { Check, Contract, Input, Target } from "../../code/adapter/contract.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import type { Body, Reply, Schema } from "../../inventory/types.ts";
import { FLAG, INTEGER, shaped, TEXT } from "../shared/wire/classes.ts";
import { objectOf, withDefault } from "../shared/wire/compose.ts";
import { jsonBody, jsonReply } from "../shared/wire/replies.ts";
import { statusNamed } from "../shared/wire/statuses.ts";
import { Wire } from "../shared/wire/wire.ts";
import { type DocType, docTypeOf, schemaOfDocType } from "./contract/doc_types.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";
import { jsonEncode, schemaOfMember } from "./contract/objects.ts";
import { hasBody } from "./contract/reads.ts";

const OCS_META = shaped(["status message", TEXT], ["statuscode", INTEGER]);

const isOcs = ({ path }: Target) => path.startsWith("/ocs/");
const choicesOf = (type: DocType | undefined) => !type ? [] : type.name === "|" ? type.args : [type];

/** Each parameter of a method is filled by its name, from the path, the query or the body. */
function inputsOf({ handler, path }: Target, cx: Context): Input[] {
  return (handler?.parameters ?? []).map((it): Input => ({
    name: it.name,
    in: path.includes(`{${it.name}}`) ? "path" : "query",
    required: !it.value.exists && !it.type.isNullable,
    toSchema: () => withDefault(schemaOfMember(it, new Wire(jsonEncode, cx), handler), it.value),
  }));
}

function parameters(cx: Context, target: Target): Input[] {
  const own = inputsOf(target, cx).filter((it) => it.in === "path" || !hasBody(target))
    .map((it) =>
      it.in === "query" &&
        target.handler!.parameters.some(({ name, type }) => name === it.name && type.name === "array")
        ? { ...it, name: `${it.name}[]` }
        : it
    );
  const header: Input = { name: "OCS-APIRequest", in: "header", required: true, toSchema: () => FLAG };
  return [...own, ...isOcs(target) ? [header] : []];
}

function request(cx: Context, target: Target): Body | undefined {
  const fields = hasBody(target) ? inputsOf(target, cx).filter((it) => it.in !== "path") : [];
  const properties = fields.map(({ name, required, toSchema }) => ({ name, required, schema: toSchema!(cx) }));
  return fields.length > 0 ? jsonBody(objectOf(properties), fields.some(({ required }) => required)) : undefined;
}

/** `@return DataResponse<Http::STATUS_OK, list<Row>, array{}>|…` */
function documentedBy(handler: Declaration, cx: Context): Reply[] {
  return choicesOf(docTypeOf(handler)).filter(({ name }) => /^(Data|JSON)Response$/.test(name)).flatMap((
    { args: [statuses, content] },
  ) =>
    choicesOf(statuses).flatMap(({ name }) => {
      const status = statusNamed(name.replace(/^.*::STATUS_/, ""));
      return status && content
        ? jsonReply(status, schemaOfDocType(content, handler.site.file, new Wire(jsonEncode, cx)))
        : [];
    })
  );
}

function responses(cx: Context, target: Target): Reply[] {
  const stated = target.handler ? documentedBy(target.handler, cx) : [];
  const wrapped = (data: Schema) =>
    objectOf([{ name: "ocs", schema: shaped(["meta", OCS_META], ["data", data]), required: true }]);
  return (stated.length > 0 ? stated : PHP_CONTRACT.responses!(cx, target))
    .map((it) =>
      isOcs(target) && it.schema && it.mediaType?.includes("json") ? { ...it, schema: wrapped(it.schema) } : it
    );
}

/** A page needs a user unless it says that it is public. An app's own middleware may check even that. */
function checks(_: Context, { handler }: Target): Check[] {
  if (!handler) return [{ verdict: "unknown", by: "a handler that is not in the scanned code" }];
  return [
    handler.annotation("PublicPage")
      ? { verdict: "waives", by: "PublicPage" }
      : { verdict: "requires", by: "Nextcloud's login" },
  ];
}

export const NEXTCLOUD_CONTRACT: Contract = { parameters, request, responses, checks };
