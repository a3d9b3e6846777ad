// https://guides.rubyonrails.org/action_controller_overview.html
import { pascalCase } from "../../formats/inflection.ts";
import type { Route } from "../../model/facts.ts";
import { inputsRead } from "../../model/handlers.ts";
import type { Context } from "../../model/model.ts";
import type { Annotation, Declaration } from "../../model/views.ts";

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
    guards: type ? filtersOf(type, action) : [],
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

function filtersOf(type: Declaration, action: string): string[] {
  const applies = (filter: Annotation) =>
    (!filter.at("only").exists || filter.at("only").words.includes(action)) &&
    !filter.at("except").words.includes(action);
  let filters: string[] = [];
  for (const filter of type.lineage.toReversed().flatMap(({ annotations }) => annotations)) {
    if (!/^(skip_|prepend_)?before_action$/.test(filter.name) || !applies(filter)) continue;
    const names = filter.positional.filter(({ kind }) => kind === "text").flatMap(({ words }) => words);
    filters = filter.name.startsWith("skip") ? filters.filter((name) => !names.includes(name)) : [...filters, ...names];
  }
  return filters;
}
