import { withoutPackageFolders } from "../../folder/paths.ts";
import { hasInCode } from "../../folder/tree/code_text.ts";
import { CATEGORY } from "../../inventory/categories.ts";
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

const QUEUE_CATEGORIES: string[] = [CATEGORY.broker, CATEGORY.messaging, CATEGORY.jobs, CATEGORY.cache, CATEGORY.cloud];
const WORKER_NAME = /worker|consumer|subscriber/i;
const START_SCRIPT = /^(npm|yarn|pnpm|bun)( run)? start$/;
const TOOL_FILE =
  /(^|\/)(tools?|scripts?|examples?)\/|(^|\/)(manage\.py|artisan|console)$|(seed|migrate|enqueue)[^/]{0,100}$/i;
/** The calls with which queue clients wait for work. */
const TAKES_MESSAGES =
  /\.(start_consuming|basic_consume|consume|receive_messages?|ReceiveMessage|b[lr]pop|xreadgroup)\(|\(ConsumerMixin\)|\bnew ReceiveMessageCommand\(/i;

/** Where a project starts. `listeners` are the places that take messages or run on a schedule. */
export function findEntryPoints(cx: EntryContext, builds: Dockerfile[], listeners: EntryPoint[]): EntryPoint[] {
  const found = [...cx.project.entryPoints, ...FINDERS.flatMap((find) => find(cx))];
  const started = builds.flatMap((build) => startedBy(build, cx));
  return withListeners(withStarted(found, started), listeners, started, cx);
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

/** Programs that wait for messages or jobs are workers, and so is each place that listens outside a program. */
function withListeners(
  found: EntryPoint[],
  listeners: EntryPoint[],
  started: EntryPoint[],
  cx: EntryContext,
): EntryPoint[] {
  const hasQueues = cx.technologies.some(({ category }) => QUEUE_CATEGORIES.includes(category));
  const takesMessages = (file: string) => hasQueues && hasInCode(cx.tree, file, TAKES_MESSAGES);
  const onlyListens = () => !cx.serves && (listeners.length > 0 || cx.sources.some(({ path }) => takesMessages(path)));
  const isMain = ({ file, command = "" }: EntryPoint) =>
    found.length === 1 || started.some((it) => it.file === file) || START_SCRIPT.test(command) ||
    command === cx.project.name;
  const isWorker = (program: EntryPoint) =>
    listeners.some(({ file }) => file === program.file) || takesMessages(program.file) ||
    (hasQueues && WORKER_NAME.test(withoutPackageFolders(program.file))) || (isMain(program) && onlyListens());
  const programs = found.map((it) =>
    it.type === "cli" && !isTool(it, cx) && isWorker(it) ? { ...it, type: "worker" as const } : it
  );
  const others = listeners.filter(({ file }) =>
    !cx.isExample(file) && !found.some((it) => it.file === file && it.type === "server")
  );
  return [...programs, ...others];
}

function isTool({ file }: EntryPoint, cx: EntryContext): boolean {
  return TOOL_FILE.test(withoutPackageFolders(cx.local(file)));
}
