import { FACT_KINDS, factKindNamed, type Filter, projectsNamed } from "../answers/filter.ts";
import { InputError } from "../inventory/input_error.ts";
import type { Inventory } from "../inventory/types.ts";
import type { Invocation } from "./command.ts";

/** What the flags that choose facts ask for. The project has to be in one of the inventories. */
export function filterOf(invocation: Invocation, ...inventories: Inventory[]): Filter {
  const { project, authentication, uncalled, unanswered } = invocation.flags;
  const projects = project === undefined ? undefined : inventories.flatMap((it) => projectsNamed(it, project));
  if (projects?.length === 0) {
    const known = inventories[0]!.projects.slice(0, 20).map(({ path }) => path);
    throw new InputError(`There is no project ${project}. The projects are: ${known.join(", ")}.`);
  }
  return { projects, only: kindsOf(invocation), authentication, uncalled, unanswered };
}

/** What `--only` names. */
export function kindsOf({ flags: { only } }: Invocation): Filter["only"] {
  return only?.split(",").map((name) => {
    const kind = factKindNamed(name);
    if (!kind) throw new InputError(`--only cannot be "${name}". It takes: ${FACT_KINDS.join(", ")}.`);
    return kind;
  });
}
