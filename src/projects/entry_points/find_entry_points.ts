import type { EntryPoint } from "../../inventory/types.ts";
import type { Dockerfile } from "../containers/dockerfile.ts";
import { compiledEntryPoints, dotnetEntryPoints } from "./compiled.ts";
import type { EntryContext } from "./context.ts";
import { conventionalEntryPoints, serverlessEntryPoints } from "./conventional.ts";
import { fileRunBy, javascriptEntryPoints } from "./javascript.ts";
import { moduleRunBy, pythonEntryPoints } from "./python.ts";

const FINDERS = [
  javascriptEntryPoints,
  pythonEntryPoints,
  compiledEntryPoints,
  dotnetEntryPoints,
  conventionalEntryPoints,
  serverlessEntryPoints,
];

/** Where a project starts. `listeners` are the places that take messages or run on a schedule. */
export function findEntryPoints(cx: EntryContext, builds: Dockerfile[], listeners: EntryPoint[]): EntryPoint[] {
  const found = [...cx.project.entryPoints, ...FINDERS.flatMap((find) => find(cx))];
  const started = builds.flatMap((build) => startedBy(build, cx));
  return withListeners(withStarted(found, started), listeners, cx);
}

function startedBy({ entrypoint, command }: Dockerfile, cx: EntryContext): EntryPoint[] {
  const line = [entrypoint?.text, command?.text].filter(Boolean).join(" ");
  const file = fileRunBy(line, cx) ?? moduleRunBy(line, cx) ??
    cx.firstFile(...line.match(/\b\w[\w/-]{0,200}\.(py|rb|php)\b/g) ?? []);
  return file
    ? [{ file, type: cx.serves ? "server" : "cli", command: line, evidence: [(entrypoint ?? command)!.at] }]
    : [];
}

/** Where no server was found, the script that a server's container starts is it. */
function withStarted(found: EntryPoint[], started: EntryPoint[]): EntryPoint[] {
  const servers = found.some(({ type }) => type === "server") ? [] : started.filter(({ type }) => type === "server");
  const kept = found.filter(({ file, type }) => type !== "cli" || !servers.some((it) => it.file === file));
  return [...kept, ...started.filter(({ file }) => !kept.some((it) => it.file === file))];
}

/** A project's only program is a worker if all that the project does is listen. */
function withListeners(found: EntryPoint[], listeners: EntryPoint[], cx: EntryContext): EntryPoint[] {
  const isWorker = listeners.length > 0 && !cx.serves && found.length === 1 && found[0]!.type === "cli";
  const others = listeners.filter(({ file }) => !found.some((it) => it.file === file && it.type === "server"));
  return [...isWorker ? [{ ...found[0]!, type: "worker" as const }] : found, ...others];
}
