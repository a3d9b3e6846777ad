// The helpers of Lodash through which lists and tables of routes pass.
import { type Adapter, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { kebabCase } from "../../formats/inflection.ts";

const LODASH = /^(lodash(-es)?|underscore)[./]\w+$/;

function ifList(call: Call, result: (list: Operand) => Operand): Operand | undefined {
  return call.at(0).kind === "list" ? result(call.at(0)) : undefined;
}

export const lodash: Adapter = {
  name: "Lodash",
  docs: "https://lodash.com/docs",
  finds: ["endpoints"],
  packages: /^(lodash(-es)?|underscore)$/,
  rules: [
    rule(LODASH, "each forEach forOwn forIn", (call, cx) => {
      const [collection, visit] = [call.at(0), call.at(1)];
      if (collection.kind === "list") return collection.send("forEach", [visit]);
      for (const [key, value] of collection.entries) void visit.invoke([value, cx.value(key)]).kind;
    }),
    rule(
      LODASH,
      "map",
      (call) => call.at(1).kind === "function" ? ifList(call, (list) => list.send("map", [call.at(1)])) : undefined,
    ),
    rule(LODASH, "kebabCase", (call, cx) => call.at(0).word ? cx.value(kebabCase(call.at(0).word!)) : undefined),
    // The order of routes, and whether one is there twice, changes no fact.
    rule(LODASH, "sortBy orderBy uniq uniqBy", (call) => ifList(call, (list) => list)),
  ],
};
