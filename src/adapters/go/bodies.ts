// What a Go handler decodes and sends, also through the helpers that it hands its request or its writer to.
import type { Contract } from "../../code/adapter/contract.ts";
import type { Code, Expression, Invocation } from "../../code/adapter/expressions.ts";
import type { Reply } from "../../inventory/types.ts";
import { jsonBody, jsonReply } from "../shared/wire/replies.ts";
import { statusesOf } from "../shared/wire/statuses.ts";
import { Wire } from "../shared/wire/wire.ts";
import { encodingJson } from "./encoding_json.ts";

/** The methods of a framework's context. */
interface Methods {
  /** These decode the body into their first argument. */
  decode: string;
  /** These take a status and a value. */
  send: string;
  /** These take a status alone. */
  status: string;
}

const isMadeBy = (value: Expression | undefined, maker: string) => value?.sources.some((it) => it.call?.name === maker);

function decodedIn(code: Code, methods?: Methods): Expression | undefined {
  const bound = methods ? code.calls(methods.decode).filter(({ declaration }) => !declaration) : [];
  return [...bound, ...code.calls("Decode").filter(({ receiver }) => isMadeBy(receiver, "NewDecoder"))][0]?.at(0);
}

function repliesIn(code: Code, wire: Wire, methods?: Methods): Reply[] {
  const statusesIn = (call: Invocation | undefined) => call?.at(0) ? statusesOf(call.at(0)!) : [200];
  const sending = (statuses: number[], value: Expression | undefined) =>
    value ? statuses.map((status) => jsonReply(status, wire.ofValue(value))) : [];
  const ofLibrary = (names = "") => names ? code.calls(names).filter(({ declaration }) => !declaration) : [];
  return [
    ...ofLibrary(methods?.send).flatMap((call) => sending(statusesIn(call), call.at(1))),
    ...ofLibrary("Encode").filter(({ receiver }) => isMadeBy(receiver, "NewEncoder"))
      .flatMap((call) => sending(statusesIn(call.preceding("WriteHeader")[0]), call.at(0))),
    ...[...ofLibrary(methods?.status), ...ofLibrary("WriteHeader")].flatMap(statusesIn).map((status) => ({ status })),
  ];
}

/** The contract of a handler that has a framework's context, or only the writer and the request of `net/http`. */
export function bodiesBy(methods?: Methods): Contract {
  return {
    request(cx, { handler }) {
      const target = handler?.code && decodedIn(handler.code, methods);
      return target && jsonBody(new Wire(encodingJson, cx).ofType(target.type.nonNull));
    },
    responses: (cx, { handler }) => handler?.code ? repliesIn(handler.code, new Wire(encodingJson, cx), methods) : [],
  };
}
