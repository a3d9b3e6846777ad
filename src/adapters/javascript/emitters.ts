// Events inside a process, and over sockets. The signals of a connection's own life are not events.
import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { type Text, wordOf } from "../../code/ir/text.ts";
import type { Evidence } from "../../inventory/types.ts";
import { COLON } from "../shared/path_syntax.ts";
import { sent, taken } from "./contracts/payloads.ts";
import { isVariable } from "./operands.ts";

const CONNECTION_SIGNAL =
  /^(connect(ion|_error)?|(dis|re)connect\w*|open|close|error|ping|pong|upgrade|newListener|removeListener|new_namespace)$/;
/** Streams and servers are emitters too. Over Socket.IO these are names like any other. */
const STREAM_SIGNAL = /^(end|message|data|ready|listening)$/;
const EMITTER = /^(events|eventemitter\d|mitt|emittery|@nestjs\/event-emitter)\b/;
/** Emitters and sockets are often handed round in ways that lose their type. Their names then tell. */
const EMITTER_NAME = /([eE]mitter|[eE]vent_?[bB]us)$/;
const SOCKET_NAME = /[sS]ocket$|^io$/;
/** The layers below a Socket.IO server or socket, whose signals no peer sends. */
const SOCKET_LAYER = /\.(engine|adapter|conn)$/;

function eventNames(name: Operand, transport: string): Text[] {
  return name.texts.filter((text) => {
    const word = wordOf(text) ?? "";
    return !CONNECTION_SIGNAL.test(word) && (transport === "socket.io" || !STREAM_SIGNAL.test(word));
  });
}

function emit(transport: string, name: Operand, data: Operand, cx: Context): void {
  const names = eventNames(name, transport);
  if (names.length > 0) cx.emits({ transport, names, payload: sent(data) });
}

function consume(transport: string, call: Call, cx: Context): void {
  const names = eventNames(call.at(0), transport);
  const listener = call.at(-1).declaration;
  if (names.length > 0) {
    cx.consumes({ transport, names, handler: listener?.name ? listener : call.caller, payload: taken(listener) });
  }
}

/** A listener for `connection` is given the socket. */
function handOverSocket(library: string, call: Call, cx: Context): void {
  if (/^connect(ion)?$/.test(call.at(0).word ?? "")) call.at(-1).invoke([cx.library(`${library}.Socket()`)]);
}

/** A name that is listened for, or one that is emitted at `site` on an object of unknown type. */
const mention: Api<{ name: string; site?: Evidence }> = { create: () => ({ name: "" }), methods: {} };

/** Notes that something in the process listens for these names. */
export function noteListener(names: Operand, cx: Context): void {
  for (const name of names.words) cx.handle(mention, { name });
}

function isEmitter({ receiver }: Call): boolean {
  const { origin = "?", name } = receiver;
  return EMITTER.test(origin) || (EMITTER_NAME.test(name) && !origin.startsWith("socket.io"));
}

function listenInProcess(call: Call, cx: Context): void {
  if (!isEmitter(call)) return;
  consume("in-process", call, cx);
  noteListener(call.at(0), cx);
}

function emitInProcess(call: Call, cx: Context): void {
  if (isEmitter(call)) return emit("in-process", call.at(0), call.at(1), cx);
  if (isSocket(call) || call.receiver.origin?.startsWith("@nestjs/microservices")) return;
  const names = eventNames(call.at(0), "in-process").flatMap((text) => wordOf(text) ?? []);
  for (const name of names) cx.handle(mention, { name, site: call.site });
}

export const eventEmitter: Adapter = {
  name: "EventEmitter",
  docs: "https://nodejs.org/api/events.html",
  finds: ["events"],
  packages: /^(eventemitter\d|emittery|@nestjs\/event-emitter)$/,
  imports: /["'](node:)?events["']/,
  triggers:
    /\.emit(?:Async)?\(\s*(?:["'`]|[A-Z]|[\w.]+\s*,)|\.(?:on|once|addListener)\((?<=(?:[eE]mitter|[eE]vents?|[bB]us|this)\.\w+\()/,
  apis: [mention],
  rules: [rule(/./, "emit emitAsync", emitInProcess), rule(/./, "on once addListener", listenInProcess)],
  // Any object may have a method `emit`. It is an emitter if something listens for the same name.
  scan(_program, cx) {
    const mentions = cx.statesOf(mention);
    const heard = new Set(mentions.filter(({ site }) => !site).map(({ name }) => name));
    for (const { name, site } of mentions) {
      if (site && heard.has(name)) cx.emits({ transport: "in-process", names: [[name]], site });
    }
  },
};

function isSocket(call: Call): boolean {
  const { origin = "?", path } = call.receiver;
  if (origin.startsWith("socket.io")) return true;
  if (isEmitter(call)) return false;
  return path.some((name) => SOCKET_NAME.test(name)) ||
    call.caller?.owner?.annotation("WebSocketGateway") !== undefined;
}

function listenOnSocket(call: Call, cx: Context): Operand {
  if (SOCKET_LAYER.test(call.receiver.origin ?? "")) return call.receiver;
  handOverSocket("socket.io", call, cx);
  consume("socket.io", call, cx);
  return call.receiver;
}

/** Other sockets than those of Socket.IO have the same names, and give the signals of a stream. */
function listenOnUnknown(call: Call, cx: Context): Operand | undefined {
  const isNamed = isVariable(call.receiver) && SOCKET_NAME.test(call.receiver.name);
  return isNamed && !STREAM_SIGNAL.test(call.at(0).word ?? "") ? listenOnSocket(call, cx) : undefined;
}

export const socketIo: Adapter = {
  name: "Socket.IO",
  docs: "https://socket.io/docs/v4/emitting-events/",
  finds: ["events"],
  packages: /^(socket\.io(-client)?|@nestjs\/platform-socket\.io)$/,
  imports: /["']socket\.io/,
  triggers: /\.(?:emit|emitAsync|emitWithAck|on|once|addListener)\(\s*(?:["'`]|[\w.]+\s*[,)])/,
  rules: [
    rule(
      /./,
      "emit emitWithAck",
      (call, cx) => isSocket(call) ? emit("socket.io", call.at(0), call.at(1), cx) : undefined,
    ),
    rule(
      /^socket\.io/,
      "serverSideEmit serverSideEmitWithAck",
      (call, cx) => emit("socket.io", call.at(0), call.at(1), cx),
    ),
    rule(/^socket\.io/, "on once", listenOnSocket),
    rule(/^\?/, "on", listenOnUnknown),
  ],
};

export const ws: Adapter = {
  name: "ws",
  docs: "https://github.com/websockets/ws/blob/master/doc/ws.md",
  finds: ["endpoints", "events"],
  packages: /^ws$/,
  triggers: /\bnew (?:WebSocketServer|\w+\.Server)\(|\.on\(["']connection|\.send\(\s*JSON\.stringify/,
  rules: [
    rule(/^ws\./, "WebSocketServer Server", (call, cx) => {
      if (call.at("path").exists) {
        cx.routes.add(cx.routes.router(COLON, { isApp: true }), {
          verbs: ["WS"],
          paths: call.at("path").texts,
          site: call.site,
        });
      }
    }),
    rule(/^ws\b/, "on", (call, cx) => {
      handOverSocket("ws", call, cx);
      return call.receiver;
    }),
    // A WebSocket has no names for its messages. By custom, the name is a field of the JSON.
    rule(/^ws\b/, "send", (call, cx) => {
      const name = call.at(0).call?.at("type", "event");
      if (name?.exists) emit("websocket", name, call.at(0), cx);
    }),
  ],
};
