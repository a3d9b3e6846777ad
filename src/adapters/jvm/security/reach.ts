// Which modules of a build run in one application.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { once, remembered } from "../../shared/remembered.ts";
import { dependsOn, isApplication } from "../modules.ts";

const projectsOf = once((
  cx,
) => [...new Set(cx.files(".", "**/{pom.xml,build.gradle,build.gradle.kts}").map((it) => cx.projectOf(it)))]);
const dependenciesOf = remembered((module, cx) =>
  projectsOf(cx).filter((it) => it !== "." && dependsOn(module, it, cx))
);

const withDependencies = remembered((project, cx) => {
  const reached = new Set([project]);
  for (const module of reached) for (const it of dependenciesOf(module, cx)) reached.add(it);
  return reached;
});

/** A project and its dependencies. A library also runs with all that the projects which include it have. */
export const peersOf = remembered((project, cx) => {
  const hosts = isApplication(project, cx) ? [] : projectsOf(cx).filter((it) => withDependencies(it, cx).has(project));
  return new Set([project, ...hosts].flatMap((it) => [...withDependencies(it, cx)]));
});

/** Those of some declarations that run with a project. */
export function runningWith<T extends Pick<Declaration, "site">>(project: string, all: T[], cx: Context): T[] {
  return all.filter(({ site }) =>
    cx.projectOf(site.file) === project || peersOf(project, cx).has(cx.projectOf(site.file))
  );
}

export function runsWithPackage(project: string, name: RegExp, cx: Context): boolean {
  return [...peersOf(project, cx)].some((it) => cx.dependency(it, name) !== undefined);
}
