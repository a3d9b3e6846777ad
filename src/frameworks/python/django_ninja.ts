// https://django-ninja.dev/guides/routers/
import type { Router } from "../../model/facts.ts";
import { accessAnnotations, guardsIn, perVerb, verbsIn } from "../../model/handlers.ts";
import type { Api, Context } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";
import { typedInputs } from "./typed_inputs.ts";

/** Ninja writes a converter before the name: `{int:id}`. */
const SYNTAX = { convert: (piece: string) => BRACES.convert(piece.replace(/\{\w+:(\w+)\}/g, "{$1}")) };

function operation(self: Router, verbs: string[], path: Operand, call: Call, cx: Context): Operand {
  return cx.callback((target) => {
    const handler = target.at(0).declaration;
    cx.routes.add(self, {
      verbs,
      paths: path.texts,
      site: call.site,
      handler,
      guards: [...guardsIn(call.at("auth").items), ...handler ? accessAnnotations(handler) : []],
      description: call.at("summary", "description").word,
      inputs: (names) => typedInputs(handler, names),
    });
    return target.at(0);
  });
}

export const ninjaRouter: Api<Router> = {
  madeBy: ["NinjaAPI", "NinjaExtraAPI", "ninja.Router", "ninja.router.Router", "RouterPaginated"],
  types: ["NinjaAPI", "ninja.Router"],
  create(cx, call) {
    const self = cx.routes.router(SYNTAX);
    cx.routes.use(self, { guards: guardsIn(call?.at("auth").items ?? []) });
    return self;
  },
  fields: { urls: (self, cx) => cx.handle(ninjaRouter, self) },
  methods: {
    ...perVerb((verb) => (self, call, cx) => operation(self, [verb], call.at("path", 0), call, cx)),
    api_operation: (self, call, cx) => operation(self, verbsIn(call.at("methods", 0)), call.at("path", 1), call, cx),
    add_router(self, call, cx) {
      const given = call.at("router", 1);
      const [, module, name] = /^(.+)\.(\w+)$/.exec(given.word ?? "") ?? [];
      const guards = guardsIn(call.at("auth").items);
      const children = (module ? cx.import(module, cx.file).get(name!) : given).states(ninjaRouter);
      for (const child of children) cx.routes.mount(self, call.prefixes("prefix", 0), child, { guards });
      if (children.length === 0) {
        cx.gap(
          `The routes of ${given.word ?? given.written} are not in the scanned code, and are not listed`,
          call.site,
        );
      }
    },
    exception_handler: (_self, _call, cx) => cx.value(),
  },
};
