import type { Router } from "../../model/facts.ts";
import { HTTP_VERBS, inputsRead, pathsIn } from "../../model/handlers.ts";
import { type Api, type Context, each, type Model, rule } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Args, Declaration } from "../../model/views.ts";

const METHODS = `${HTTP_VERBS.join(" ").toLowerCase()} namespace`;
const REQUEST = { traced: ["params"], query: /^params$/ };
/** A final `/?` makes the slash optional, which does not change the path. */
const SYNTAX = { convert: (piece: string) => COLON.convert(piece.replace(/\/\?$|\\(?=\.)/g, "")) };

function declare(self: Router, call: Args, cx: Context): void {
  const block = call.at(-1);
  if (block.kind !== "function") return;
  if (call.name === "namespace") {
    return void block.invoke([], cx.handle(application, cx.routes.group(self, call.prefixes(0), { site: call.site })));
  }
  cx.routes.add(self, {
    verbs: [call.name.toUpperCase()],
    paths: call.positional.length > 1 ? pathsIn(call.at(0)) : [[""]],
    site: call.site,
    handler: block.declaration,
    inputs: (names) => ({
      parameters: call.name === "get"
        ? inputsRead(block.declaration, REQUEST).parameters?.filter(({ name }) => !names.includes(name))
        : [],
    }),
  });
}

const application: Api<Router> = {
  create: (cx) => cx.routes.router(SYNTAX, { isApp: true }),
  methods: each(METHODS, declare),
};

/** Where `config.ru` maps a modular application. */
const mapping: Api<{ prefix: string; type?: Declaration }> = {
  create: () => ({ prefix: "" }),
  methods: each("run use", (self, call) => void (self.type = call.at(0).declaration ?? self.type)),
};

export const sinatra: Model = {
  name: "Sinatra",
  docs: "https://sinatrarb.com/intro.html#routes",
  finds: ["endpoints"],
  packages: /^sinatra$/,
  imports: /^require ["']sinatra/,
  triggers: /^(?:get|post|put|patch|delete|namespace|map)[ (]+["'%/]/,
  apis: [application, mapping],
  rules: [
    rule(
      /^\w+$/,
      METHODS,
      (call, cx) => /config\/routes|\.rake$/.test(cx.file) ? undefined : declare(application.create(cx), call, cx),
    ),
    rule(
      /^map$/,
      "map",
      (call, cx) => void call.at(-1).invoke([], cx.handle(mapping, { prefix: call.at(0).word ?? "" })),
    ),
  ],
  scan(program, cx) {
    const classes = program.classesMentioning(/^[ \t]+(?:get|post|put|patch|delete|namespace)[ (]+["'%/]/m);
    const modular = new Set(
      program.classesExtending("Base", "Application").filter((it) =>
        it.base("Base", "Application")?.origin?.startsWith("Sinatra")
      ).map(({ name }) => name),
    );
    // A class is often opened again in other files, without its superclass.
    for (const type of classes.filter(({ name }) => modular.has(name))) {
      const prefixes = cx.statesOf(mapping).filter((it) => it.type?.name === type.name).map(({ prefix }) => [prefix]);
      const router = cx.routes.router(SYNTAX, {
        isApp: true,
        site: type.site,
        prefixes: prefixes.length > 0 ? prefixes : undefined,
      });
      for (const call of type.annotations) if (METHODS.split(" ").includes(call.name)) declare(router, call, cx);
    }
  },
};
