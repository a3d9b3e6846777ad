// https://guides.rubyonrails.org/layouts_and_rendering.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { singular } from "../../../formats/inflection.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { TEXT } from "../../shared/wire/classes.ts";
import { jsonReply } from "../../shared/wire/replies.ts";
import { statusesOf } from "../../shared/wire/statuses.ts";
import { ofTemplate, templateOf } from "../wire/jbuilder.ts";
import { recordsIn } from "../wire/records.ts";
import { isSerializer, serialized, serializerFor } from "../wire/serializers.ts";
import { isListValue, ofRecords, rubyWire } from "../wire/values.ts";
import { withOwnMethods } from "./reach.ts";
import { bodyOf, keysOf, readBy, takesBody } from "./strong_parameters.ts";

const ANSWERS = "render head redirect_to redirect_back redirect_back_or_to send_data send_file respond_with";
const MAX_HELPERS = 3;

/** An action, with its controller by path and by class. */
export interface Action {
  controller: string;
  name: string;
  type: Declaration | undefined;
  /** The names of the methods that run before it. */
  filters: string[];
}

function ofJson(value: Expression, call: Invocation, { type }: Action, cx: Context): Schema {
  const wire = rubyWire(cx);
  const held = value.sources.map(({ path }) => recordsIn(path)).find(Boolean);
  const usesActiveModel = cx.dependency(cx.projectOf(call.site.file), /^active_model_serializers$/) !== undefined;
  const serializer = call.at("each_serializer", "serializer")?.value.declaration ??
    (usesActiveModel && held && type ? serializerFor(held.model, type, wire) : undefined);
  if (!isSerializer(serializer)) {
    const isNarrowed = call.at("only", "except", "methods") !== undefined;
    return (isNarrowed && ofRecords(value, wire, (key) => call.at(key)?.value.words ?? [])) || wire.ofValue(value);
  }
  const isList = call.at("each_serializer") !== undefined || (!call.at("serializer") && isListValue(value));
  return serialized(serializer!, wire, { isList, root: call.at("root")?.value.word });
}

function viewOf(name: string, { controller }: Action, { project }: Target, cx: Context): Schema | undefined {
  const file = templateOf(name.includes("/") ? name : `${controller}/${name}`, project, cx);
  return file ? ofTemplate(file, cx) : undefined;
}

function repliesOf(call: Invocation, action: Action, target: Target, cx: Context): Reply[] {
  const { name } = call;
  const given = call.at("status") ?? (name === "head" ? call.at(0) : undefined);
  const statuses = given ? statusesOf(given) : [name.startsWith("redirect") ? 302 : 200];
  const json = call.at("json") ?? (name === "respond_with" ? call.at(-1) : undefined);
  const template = name === "render" && !call.at("plain", "html", "body", "xml")
    ? call.at("template", "action", 0)?.constant ?? action.name
    : undefined;
  const schema = json
    ? ofJson(json, call, action, cx)
    : typeof template === "string"
    ? viewOf(template, action, target, cx)
    : undefined;
  return statuses.map((status) => schema && status !== 204 ? jsonReply(status, schema) : { status });
}

/** The calls that answer, in an action and in the methods that it calls or names. */
function answersIn(code: Declaration["code"], depth = 0): Invocation[] {
  if (!code || depth > MAX_HELPERS) return [];
  const helpers = code.ownCalls("*").filter(({ receiver, declaration }) => !receiver && declaration?.uses(ANSWERS));
  const own = code.ownCalls(ANSWERS).filter(({ receiver, declaration }) => !receiver && !declaration);
  return [...own, ...helpers.flatMap((it) => answersIn(it.code, depth + 1))];
}

function responsesOf(action: Action, target: Target, cx: Context): Reply[] {
  const sent = answersIn(target.handler?.code).flatMap((it) => repliesOf(it, action, target, cx));
  const saysSuccess = sent.some(({ status, schema }) => status < 300 && (schema || status !== 200));
  const implied = saysSuccess ? undefined : viewOf(action.name, action, target, cx);
  return implied ? [...sent, jsonReply(200, implied)] : sent;
}

const readsByFilter = () => new Map<string, Input[]>();

/** What a filter reads of a request. A key that it takes from a hash in the body is not the query's. */
function readByFilter(type: Declaration, name: string, cx: Context): Input[] {
  const method = type.member(name);
  const [known, key] = [cx.state(readsByFilter), `${method?.site.file} ${name}`];
  if (!known.has(key)) {
    const methods = withOwnMethods(method, type).filter((it) => !it.uses("permit require expect"));
    known.set(key, readBy(methods));
  }
  return known.get(key)!;
}

/** `params` has the path, the query and the body together. A request that can have a body is taken to use it. */
export function railsContract(action: Action): Contract {
  const methodsOf = ({ handler }: Target) => withOwnMethods(handler, action.type);
  const readByFilters = (cx: Context) => action.filters.flatMap((name) => readByFilter(action.type!, name, cx));
  function sentKeys(target: Target, cx: Context) {
    // A key that a filter reads of every request, such as an API key, is no part of one action's body.
    const shared = takesBody(target) ? readByFilters(cx).map(({ name }) => name) : [];
    const elsewhere = [...pathParameters(target.path), ...shared];
    return keysOf(methodsOf(target), singular(action.controller.split("/").at(-1)!), cx).filter(({ name }) =>
      !elsewhere.includes(name)
    );
  }
  return {
    parameters(cx, target) {
      const methods = methodsOf(target);
      const keys = takesBody(target) ? [] : sentKeys(target, cx);
      const pages = methods.some((it) => it.uses("pagy pagy_array pagy_countless")) ? ["page"] : [];
      return [
        ...keys.map(({ name, required, schema }): Input => ({
          name,
          in: "query",
          required,
          toSchema: () => schema.type ? schema : TEXT,
        })),
        ...pages.map((name): Input => ({ name, in: "query", required: false, toSchema: () => ({ type: "integer" }) })),
        ...readBy(methods).filter((it) => it.in !== "query"),
      ];
    },
    request: (cx, target) => takesBody(target) ? bodyOf(sentKeys(target, cx)) : undefined,
    responses: (cx, target) => responsesOf(action, target, cx),
  };
}
