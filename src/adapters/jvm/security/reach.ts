// Which modules of a build run in one application.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { dependsOn } from "../modules.ts";

const newGraph = (): { projects?: string[]; below: Map<string, string[]>; peers: Map<string, Set<string>> } => ({
  below: new Map(),
  peers: new Map(),
});

function projectsOf(cx: Context): string[] {
  const manifests = () => cx.files(".", "**/{pom.xml,build.gradle,build.gradle.kts}");
  return cx.state(newGraph).projects ??= [...new Set(manifests().map((it) => cx.projectOf(it)))];
}

function withDependencies(project: string, cx: Context): Set<string> {
  const { below } = cx.state(newGraph);
  const reached = new Set([project]);
  for (const module of reached) {
    if (!below.has(module)) below.set(module, projectsOf(cx).filter((it) => it !== "." && dependsOn(module, it, cx)));
    for (const it of below.get(module)!) reached.add(it);
  }
  return reached;
}

function isApplication(project: string, cx: Context): boolean {
  return cx.settings(project, /^(server|spring|quarkus|micronaut)\./).length > 0;
}

/** A project and its dependencies. A library also runs with all that the projects which include it have. */
export function peersOf(project: string, cx: Context): Set<string> {
  const { peers } = cx.state(newGraph);
  if (!peers.has(project)) {
    const hosts = isApplication(project, cx)
      ? []
      : projectsOf(cx).filter((it) => withDependencies(it, cx).has(project));
    peers.set(project, new Set([project, ...hosts].flatMap((it) => [...withDependencies(it, cx)])));
  }
  return peers.get(project)!;
}

/** Those of some declarations that run with a project. */
export function runningWith<T extends Pick<Declaration, "site">>(project: string, all: T[], cx: Context): T[] {
  return all.filter(({ site }) =>
    cx.projectOf(site.file) === project || peersOf(project, cx).has(cx.projectOf(site.file))
  );
}

export function runsWithPackage(project: string, name: RegExp, cx: Context): boolean {
  return [...peersOf(project, cx)].some((it) => cx.dependency(it, name) !== undefined);
}

/** What is worked out once in a scan, for each key. */
export function remembered<T>(work: (key: string, cx: Context) => T): (key: string, cx: Context) => T {
  const newAnswers = () => new Map<string, T>();
  return (key, cx) => {
    const answers = cx.state(newAnswers);
    if (!answers.has(key)) answers.set(key, work(key, cx));
    return answers.get(key)!;
  };
}
