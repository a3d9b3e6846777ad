import { type Adapter, type Api, type Context, each, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Code } from "../../code/adapter/expressions.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args } from "../../code/adapter/views.ts";
import { pathParameters } from "../../inventory/path_template.ts";
import type { Reply } from "../../inventory/types.ts";
import { HTTP_VERBS, inputsRead, pathsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { FORM_TYPE, jsonReply } from "../shared/wire/replies.ts";
import { statusesOf } from "../shared/wire/statuses.ts";
import { isBuiltOn, runBody } from "./classes.ts";
import { bodyOf, keysOf } from "./contracts/strong_parameters.ts";
import { RACK_RULES, RACK_TRIGGER, routerOf } from "./rack.ts";
import { handlerChecks } from "./security.ts";
import { rubyWire } from "./wire/values.ts";

const METHODS = `${HTTP_VERBS.join(" ").toLowerCase()} namespace`;
const REQUEST = { traced: ["params"], query: /^params$/ };
/** A slash before `?` is optional, which does not change the path. */
const SYNTAX = { convert: (piece: string) => COLON.convert(piece.replace(/\/\?$|(?<=\/)\?(?=:)|\\(?=\.)/g, "")) };
const TOP_LEVEL_ROUTE = /^(?:get|post|put|patch|delete|namespace)[ (]+["'%/]/;
/** The routes of a classic application may all stand in a condition or a loop. */
const CLASSIC_APPLICATION = /^require ["']sinatra["']/;

/** A route's block gives JSON through `json` or `to_json`. */
function repliesOf(code: Code | undefined, cx: Context): Reply[] {
  const statusesIn = (name: string) => code?.ownCalls(name).flatMap((it) => it.at(0) ?? []).flatMap(statusesOf) ?? [];
  const status = statusesIn("status").find((it) => it < 300) ?? 200;
  const sent =
    code?.results.flatMap((it) => it.name === "to_json" ? it : it.name === "json" ? it.call?.at(0) ?? [] : []) ?? [];
  return [
    ...sent.map((it) => jsonReply(status, rubyWire(cx).ofValue(it))),
    ...statusesIn("halt").map((status) => ({ status })),
  ];
}

function declare(self: Router, call: Args, cx: Context): void {
  const block = call.at(-1);
  if (block.kind !== "function") return;
  if (call.name === "namespace") {
    return void block.invoke([], cx.handle(application, cx.routes.group(self, call.prefixes(0), { site: call.site })));
  }
  cx.routes.add(self, {
    verbs: [call.name.toUpperCase()],
    paths: call.at(0).kind !== "function" ? pathsIn(call.at(0)) : [[""]],
    site: call.site,
    handler: block.declaration,
    request: (cx, { handler, method, path }) => {
      const keys = handler && method !== "DELETE" ? keysOf([handler], "", cx) : [];
      const body = bodyOf(keys.filter(({ name }) => !pathParameters(path).includes(name)));
      return body && { ...body, mediaType: FORM_TYPE };
    },
    responses: (cx, { handler }) => repliesOf(handler?.code, cx),
    checks: (_cx, { handler }) => [...handlerChecks(handler), { verdict: "unknown", by: "filters that were not read" }],
    inputs: (names) => ({
      parameters: call.name === "get"
        ? inputsRead(block.declaration, REQUEST).parameters?.filter(({ name }) => !names.includes(name))
        : [],
    }),
  });
}

const application: Api<Router> = {
  create: (cx) => cx.routes.router(SYNTAX, { isApp: true }),
  methods: {
    ...each(METHODS, declare),
    // An extension is handed the application.
    register(self, call, cx) {
      for (const { declaration } of call.positional) {
        declaration?.member("registered")?.value.invoke([cx.handle(application, self)]);
      }
    },
    "*": (_, __, cx) => cx.value(),
  },
};

function scan(program: Program, cx: Context): void {
  const modular = program.classesExtending("Base", "Application").filter((it) => isBuiltOn(it, "Sinatra"));
  const names = new Set(modular.map(({ qualifiedName }) => qualifiedName));
  // A class is often opened again in other files, without its superclass.
  const opened = program.classesNamed(...modular.map(({ name }) => name)).filter((it) => names.has(it.qualifiedName));
  for (const type of opened.filter((it) => it.uses(`${METHODS} register`))) {
    runBody(type, cx.handle(application, routerOf(type, SYNTAX, true, cx)));
  }
}

export const sinatra: Adapter = {
  name: "Sinatra",
  docs: "https://sinatrarb.com/intro.html#routes",
  finds: ["endpoints"],
  packages: /^sinatra$/,
  imports: /^require ["']sinatra/,
  triggers: new RegExp(`${TOP_LEVEL_ROUTE.source}|${CLASSIC_APPLICATION.source}|${RACK_TRIGGER.source}`),
  apis: [application],
  rules: [
    rule(
      /^\w+$/,
      METHODS,
      (call, cx) => /config\/routes|\.rake$/.test(cx.file) ? undefined : declare(application.create(cx), call, cx),
    ),
    ...RACK_RULES,
  ],
  scan,
};
