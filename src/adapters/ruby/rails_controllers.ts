// https://guides.rubyonrails.org/action_controller_overview.html
import { type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Args, Declaration } from "../../code/adapter/views.ts";
import { pascalCase } from "../../formats/inflection.ts";
import { inputsRead } from "../shared/handlers.ts";

const FILTERS = ["before_action", "append_before_action", "prepend_before_action", "skip_before_action"];
const MAX_CONCERN_DEPTH = 3;
const REQUEST = {
  traced: ["params", "request"],
  query: /^(params|request\.query_parameters)$/,
  header: /^request\.headers$/,
};
const PARAMS_METHOD =
  /^(require|permit!?|expect|to_\w+|dig|slice|except|merge|keys|each|present\?|blank\?|controller|action|format)$/;

/** The handler of `controller#action`, with the filters that run before it. */
export function actionOf(
  controller: string,
  action: string,
  cx: Context,
): Pick<Route, "handler" | "guards" | "inputs"> {
  const type = cx.import(`${controller.split("/").map(pascalCase).join(".")}Controller`, cx.file).declaration;
  const method = type?.member(action);
  const handler = method?.kind === "function" ? method : undefined;
  return {
    handler: handler ?? `${controller}#${action}`,
    guards: type ? filtersOf(type, action, cx) : [],
    // `params` also holds the body, so only for an action that takes none is a key known to be in the query.
    inputs: (names) => ({
      parameters: inputsRead(handler, REQUEST).parameters
        ?.filter((it) =>
          it.in === "header" ||
          (!/^(create|update)$/.test(action) && !names.includes(it.name) && !PARAMS_METHOD.test(it.name))
        ),
    }),
  };
}

/** A call that adds or skips filters, and the call that limits it to some actions. */
interface FilterStep {
  call: Args;
  limits: Args;
}

const recorder: Api<Args[]> = {
  create: () => [],
  methods: {
    ...each(FILTERS.join(" "), (calls: Args[], call: Args) => void calls.push(call)),
    "*": (_, __, cx) => cx.value(),
  },
};

/** The steps in the body of a class or a module, with those of its concerns and of the project's own macros. */
function filterSteps(holder: Declaration, type: Declaration, cx: Context, depth = 0): FilterStep[] {
  return holder.annotations.flatMap((macro): FilterStep | FilterStep[] => {
    if (macro.name === "include" && depth < MAX_CONCERN_DEPTH) {
      const concerns = macro.positional.flatMap(({ declaration }) => declaration ?? []);
      return concerns.flatMap((concern) => filterSteps(concern, type, cx, depth + 1));
    }
    if (FILTERS.includes(macro.name)) return { call: macro, limits: macro };
    const code = macro.name === "included" ? macro.at(-1).declaration : type.member(macro.name);
    if (code?.kind !== "function" || !code.uses(FILTERS.join(" "))) return [];
    const calls: Args[] = [];
    code.value.invoke(macro.name === "included" ? [] : macro.positional, cx.handle(recorder, calls));
    return calls.map((call) => ({ call, limits: macro.at("only", "except").exists ? macro : call }));
  });
}

function filtersOf(type: Declaration, action: string, cx: Context): string[] {
  let filters: string[] = [];
  const classes = type.lineage.filter((it) => it.has("class")).reverse();
  for (const { call, limits } of classes.flatMap((holder) => filterSteps(holder, type, cx))) {
    const only = limits.at("only");
    if ((only.exists && !only.words.includes(action)) || limits.at("except").words.includes(action)) continue;
    const names = call.positional.filter(({ kind }) => kind === "text").flatMap(({ words }) => words);
    const others = filters.filter((name) => !names.includes(name));
    if (call.name === "skip_before_action") filters = others;
    else filters = call.name === "prepend_before_action" ? [...names, ...others] : [...others, ...names];
  }
  return filters;
}
