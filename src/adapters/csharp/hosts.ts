import type { Api, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Evidence } from "../../inventory/types.ts";
import { remembered } from "../shared/remembered.ts";

/** An option that start-up code sets. */
export interface HostOption {
  file: string;
}

const isApplication = remembered((project, cx) => cx.files(project, "Program.cs").length > 0);

/** The options that hold for a file, its project's own first. One application's do not reach another, but a library's may. */
export function optionsFor<T extends HostOption>(file: string, options: T[], cx: Context): T[] {
  const own = options.filter((it) => cx.projectOf(it.file) === cx.projectOf(file));
  return own.length > 0
    ? own
    : options.filter((it) => !isApplication(cx.projectOf(file), cx) || !isApplication(cx.projectOf(it.file), cx));
}

/** A group on which start-up code maps all classes of a kind. */
export interface HostGroup extends HostOption {
  router?: Router;
}

export function mountOnGroups(router: Router, site: Evidence, kind: Api<HostGroup>, cx: Context): void {
  for (const group of optionsFor(site.file, cx.statesOf(kind), cx)) {
    cx.routes.mount(group.router!, [[""]], router, { site });
  }
}
