// tRPC's routers as providers of NestJS.
import type { Adapter } from "../../code/adapter/adapter.ts";
import { guardsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { spreadInput } from "./contracts/declared.ts";
import { resultOfProcedure } from "./contracts/procedures.ts";
import { unseen } from "./security/middleware.ts";

function camelCase(name: string): string {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
  return words.map((word) => word.toLowerCase()).map((word, at) => at ? word[0]!.toUpperCase() + word.slice(1) : word)
    .join("");
}

export const nestTrpc: Adapter = {
  name: "nestjs-trpc",
  docs: "https://www.nestjs-trpc.io/docs/routers",
  finds: ["endpoints"],
  security: unseen("the context of tRPC"),
  packages: /^nestjs-trpc$/,
  scan(program, cx) {
    const basePath = program.callsOf("TRPCModule::forRoot").map((it) => it.at("basePath")).find((it) => it.exists);
    for (const type of program.classesAnnotated("Router")) {
      const name = camelCase(type.annotation("Router")!.at("alias").word ?? type.name);
      const app = cx.routes.router(COLON, { isApp: true, prefixes: basePath?.texts ?? [["/trpc"]], site: type.site });
      for (const method of type.methods) {
        const mark = method.annotation("Query", "Mutation", "Subscription");
        if (!mark) continue;
        cx.routes.add(app, {
          verbs: [mark.name === "Mutation" ? "POST" : "GET"],
          paths: [[`${name}.${method.name}`]],
          site: mark.site,
          handler: method,
          request: spreadInput([mark.at("input")].filter(({ exists }) => exists), false, cx).request,
          responses: resultOfProcedure(mark.at("output")),
          guards: guardsIn(
            [type, method].flatMap((it) => it.annotated("UseMiddlewares")).flatMap((it) => it.positional),
          ),
        });
      }
    }
  },
};
