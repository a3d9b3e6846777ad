// Events inside a process, and over sockets. The signals of a connection's own life are not events.
import { wordOf } from "../../ir/text.ts";
import { type Context, type Model, rule } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";

const LIFECYCLE =
  /^(connect(ion|_error)?|(dis|re)connect\w*|open|close|end|error|message|data|ready|listening|ping|pong|upgrade|newListener|removeListener)$/;
const EMITTER = /^(events|eventemitter\d|mitt|@nestjs\/event-emitter)\b/;
const TRIGGERS = /\.(?:emit|emitAsync|emitWithAck|on|once|addListener)\(\s*(?:["'`]|[\w.]+\s*[,)])/;

function report(direction: "emits" | "consumes", transport: string, name: Operand, call: Call, cx: Context): void {
  const handler = direction === "consumes" ? call.at(-1).declaration : undefined;
  const names = name.texts.filter((text) => !LIFECYCLE.test(wordOf(text) ?? ""));
  if (names.length > 0) {
    cx[direction]({
      transport,
      names,
      handler: handler?.name ? handler : direction === "consumes" ? call.caller : undefined,
    });
  }
}

/** A listener for `connection` is given the socket. */
function listen(transport: string, library: string) {
  return (call: Call, cx: Context) => {
    if (/^connect(ion)?$/.test(call.at(0).word ?? "")) call.at(-1).invoke([cx.library(`${library}.Socket()`)]);
    if (transport !== "websocket") report("consumes", transport, call.at(0), call, cx);
    return call.receiver;
  };
}

export const eventEmitter: Model = {
  name: "EventEmitter",
  docs: "https://nodejs.org/api/events.html",
  finds: ["events"],
  packages: /^(eventemitter\d|@nestjs\/event-emitter)$/,
  imports: /["'](node:)?events["']/,
  triggers:
    /\.emit(?:Async)?\(\s*(?:["'`]|[A-Z]|\w+\s*,)|\.(?:on|once|addListener)\((?<=(?:[eE]mitter|[eE]vents?|[bB]us|this)\.\w+\()/,
  rules: [
    rule(EMITTER, "emit emitAsync", (call, cx) => report("emits", "in-process", call.at(0), call, cx)),
    rule(EMITTER, "on once addListener", (call, cx) => report("consumes", "in-process", call.at(0), call, cx)),
  ],
};

export const socketIo: Model = {
  name: "Socket.IO",
  docs: "https://socket.io/docs/v4/emitting-events/",
  finds: ["events"],
  packages: /^(socket\.io(-client)?|@nestjs\/platform-socket\.io)$/,
  imports: /["']socket\.io/,
  triggers: TRIGGERS,
  rules: [
    rule(/./, "emit emitWithAck", (call, cx) => {
      const { origin = "?", written } = call.receiver;
      // Sockets are often kept in maps of the project's own, which lose their type.
      const isSocket = origin.startsWith("socket.io") ||
        (!EMITTER.test(origin) &&
          (call.caller?.owner?.annotation("WebSocketGateway") || /^(\w*[sS]ocket|io)\b/.test(written)));
      if (isSocket) report("emits", "socket.io", call.at(0), call, cx);
    }),
    rule(/^socket\.io/, "on once", listen("socket.io", "socket.io")),
    rule(
      /^\?/,
      "on",
      (call, cx) =>
        /^(\w*[sS]ocket|io)$/.test(call.receiver.written) ? listen("socket.io", "socket.io")(call, cx) : undefined,
    ),
  ],
};

export const ws: Model = {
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
    rule(/^ws\b/, "on", listen("websocket", "ws")),
    // A WebSocket has no names for its messages. By custom, the name is a field of the JSON.
    rule(/^ws\b/, "send", (call, cx) => {
      const name = call.at(0).call?.at("type", "event");
      if (name?.exists) report("emits", "websocket", name, call, cx);
    }),
  ],
};
