// What a system is, in sentences built from its facts.
import { isHealthCheck, resourceOf } from "../../answers/resources.ts";
import { codeSpan, inlineText } from "../../formats/markdown.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Inventory } from "../../inventory/types.ts";
import type { TechStack } from "./context/types.ts";
import { inWords } from "./prose.ts";
import { subjectName } from "./subject.ts";

const MAX_RESOURCES = 5;

/** For a repository that does not say what it is. Undefined where the facts do not either. */
export function builtOverview(inventory: Inventory, stack: TechStack): string | undefined {
  const kind = kindOf(inventory, stack);
  if (!kind) return undefined;
  const served = inventory.endpoints.filter(({ path }) => !isHealthCheck(path));
  const resources = [...groupBy(served, resourceOf)].sort(([, a], [, b]) => b.length - a.length)
    .filter(([resource]) => !/^\/(\{.*)?$/.test(resource)).map(([resource]) => codeSpan(resource));
  const clauses = [
    ...resources.length > 0 ? [`serves ${inWords(resources, MAX_RESOURCES)}`] : [],
    ...stack.database.engine ? [`keeps data in ${inlineText(stack.database.engine)}`] : [],
  ];
  return `${codeSpan(subjectName(inventory))} is ${kind}.${clauses.length > 0 ? ` It ${clauses.join(", and ")}.` : ""}`;
}

function kindOf({ projects }: Inventory, { frontend, backend, services = [] }: TechStack): string | undefined {
  const front = frontend.framework && inlineText(frontend.framework);
  const back = inlineText(backend.framework ?? backend.language ?? "");
  const running = services.filter(({ kind }) => kind !== "web").length;
  if (running > 1) return `a system of ${running} services${front ? `, with a front end in ${front}` : ""}`;
  if (front && back && front !== back) return `an application with a back end in ${back} and a front end in ${front}`;
  if (front) return `an application built with ${front}`;
  if (back) return `a service built with ${back}`;
  const types = projects.flatMap(({ entryPoints }) => entryPoints).map(({ type }) => type);
  return types.includes("worker") ? "a background worker" : undefined;
}
