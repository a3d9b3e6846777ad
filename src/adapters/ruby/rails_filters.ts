// The filters that run before an action: https://guides.rubyonrails.org/action_controller_overview.html
import type { Context } from "../../code/adapter/adapter.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { remembered } from "../shared/remembered.ts";
import { recording } from "./classes.ts";

const FILTERS = [
  "before_action",
  "append_before_action",
  "prepend_before_action",
  "skip_before_action",
  "around_action",
  "skip_around_action",
  "before_filter",
  "skip_before_filter",
];
const MAX_CONCERN_DEPTH = 3;
/** The macros of libraries that add a filter. */
const FILTER_MACROS = ["http_basic_authenticate_with", "load_and_authorize_resource", "authorize_resource"];

/** A method's name or a block that runs before an action. */
export interface Filter {
  name: string;
  value: Operand;
  isShown: boolean;
  /** Whether `if` or `unless` decides that it runs, or that it is skipped. */
  isConditional: boolean;
}

/** A call that adds or skips filters, and the call that limits it to some actions. */
interface FilterStep {
  call: Args;
  limits: Args;
}

const recorder = recording(FILTERS.join(" "));

/** The steps in the body of a class or a module, with those of its concerns and of the project's own macros. */
function filterSteps(holder: Declaration, type: Declaration, cx: Context, depth = 0): FilterStep[] {
  return holder.annotations.flatMap((macro): FilterStep | FilterStep[] => {
    if (macro.name === "include" && depth < MAX_CONCERN_DEPTH) {
      const concerns = macro.positional.flatMap(({ declaration }) => declaration ?? []);
      return concerns.flatMap((concern) => filterSteps(concern, type, cx, depth + 1));
    }
    if (FILTERS.includes(macro.name) || FILTER_MACROS.includes(macro.name)) return { call: macro, limits: macro };
    const code = macro.name === "included" ? macro.at(-1).declaration : type.member(macro.name);
    if (code?.kind !== "function" || !code.uses(FILTERS.join(" "))) return [];
    const calls: Args[] = [];
    code.value.invoke(macro.name === "included" ? [] : macro.positional, cx.handle(recorder, calls));
    return calls.map((call) => ({ call, limits: macro.at("only", "except", "if", "unless").exists ? macro : call }));
  });
}

/** Those of a controller's bases come first. */
const stepsOf = remembered((type: Declaration, cx) =>
  type.lineage.filter((it) => it.has("class")).reverse().flatMap((holder) => filterSteps(holder, type, cx))
);

function filtersIn({ call, limits }: FilterStep): Filter[] {
  const isConditional = limits.at("if", "unless").exists;
  if (FILTER_MACROS.includes(call.name)) return [{ name: call.name, value: call.at(), isShown: false, isConditional }];
  return call.positional.flatMap((value): Filter[] => {
    const isShown = value.kind === "text" && !call.name.includes("around");
    if (value.kind === "text") return value.words.map((name) => ({ name, value, isShown, isConditional }));
    return value.kind === "object" && !value.declaration ? [] : [{ name: value.name, value, isShown, isConditional }];
  });
}

export function filtersOf(type: Declaration, action: string, cx: Context): Filter[] {
  let filters: Filter[] = [];
  for (const step of stepsOf(type, cx)) {
    const { call, limits } = step;
    const only = limits.at("only");
    const isLeftOut = (only.exists && !only.words.includes(action)) || limits.at("except").words.includes(action);
    const own = filtersIn(step);
    const isNamed = ({ name }: Filter) => name !== "" && own.some((it) => it.name === name);
    const others = filters.filter((it) => !isNamed(it));
    if (!call.name.startsWith("skip")) {
      // Naming a filter again replaces it, with its limits.
      filters = isLeftOut ? others : call.name.startsWith("prepend") ? [...own, ...others] : [...others, ...own];
    } else if (!isLeftOut) {
      filters = own[0]?.isConditional ? filters.map((it) => isNamed(it) ? { ...it, isConditional: true } : it) : others;
    }
  }
  return filters;
}
