import type { Machine } from "../engine/machine.ts";
import { exportsOf, includeFile, valueOfTarget } from "../engine/modules.ts";
import type { Frame, Root } from "../engine/scope.ts";
import { type FunctionValue, listValue, objectValue, textValue, UNKNOWN, type Value } from "../engine/values.ts";
import { viewOfCall } from "../engine/views/args.ts";
import { valueIn, viewOf } from "../engine/views/operand.ts";
import { Collector, type Moment } from "../facts/collector.ts";
import { joinPath } from "../fs/paths.ts";
import { wordOf } from "../ir/text.ts";
import type { Context } from "../model/model.ts";
import type { Operand } from "../model/views.ts";
import type { CodeInput } from "./read_code.ts";

/** What models are handed, and what the reading of a language needs of it afterwards. */
export interface Reporting {
  cx: Context;
  collector: Collector;
  /** The functions whose facts are incomplete without their callers. */
  needy: Set<FunctionValue>;
}

/** Joins the engine, the facts and the scan's other findings into what a model can ask and make. */
export function createContext(m: Machine, { tree, map, configuration, findings }: CodeInput): Reporting {
  const needy = new Set<FunctionValue>();
  const around = { projectOf: map.projectOf, configuration, gap: tree.gap.bind(tree) };
  const collector = new Collector(findings, around, momentOf(m, needy));
  const view = (value: Value) => viewOf(m, value);
  const services: Omit<Context, keyof Collector | "file"> = {
    handle: (api, state) => view(m.libraries.newHandle(api, state)),
    statesOf: <S>(
      api: unknown,
    ) => [
      ...new Set(
        m.libraries.handles.filter(({ handle, root }) => handle.api === api && !root.isDropped).map(({ handle }) =>
          handle.state as S
        ),
      ),
    ],
    callback: (run) =>
      view({ kind: "native", run: (call) => m.libraries.answerWith(call, () => run(viewOfCall(m, call))) }),
    library: (origin) => view({ kind: "library", origin }),
    value: (content) => view(toValue(content)),
    exportsOf: (file) => viewOf(m, m.sources.has(file) ? exportsOf(m, file) : UNKNOWN, { file, line: 1 }),
    include: (file, self) => view(includeFile(m, file, undefined, self && valueIn(self))),
    import(name, file) {
      const target = m.names.import(name, file);
      return view(target ? valueOfTarget(m, target) : UNKNOWN);
    },
    projectOf: map.projectOf,
    files: (folder, glob) =>
      tree.glob(joinPath(folder.replace(/[*?[\]{}()!]/g, "?"), glob)).filter(({ role }) =>
        role !== "test" && role !== "vendored"
      ).map(({ path }) => path),
    search: (project, pattern) =>
      tree.filesBelow(project).map(({ path }) => path)
        .filter((path) => m.sources.has(path) && pattern.test(m.file(path).text)),
    data: (path) => tree.data(path),
    setting: (project, key) => configuration.setting(project, key)?.value,
    settings: (project, pattern) => configuration.settings(project).filter(({ key }) => pattern.test(key)),
    dependency(project, name) {
      const dependency = map.visibleDependencies(project).find((it) => name.test(it.name));
      return dependency && (dependency.constraint ?? "");
    },
    gap(message, site) {
      if (!m.activation.root.isDropped) tree.gap({ kind: "unresolved", message, ...site });
    },
  };
  const cx = Object.defineProperty(Object.assign(collector, services), "file", { get: () => m.site.file });
  return { cx: cx as Collector & Context, collector, needy };
}

function toValue(content: Parameters<Context["value"]>[0]): Value {
  if (content === undefined) return UNKNOWN;
  if (typeof content === "string") return textValue(content);
  if (Array.isArray(content)) return listValue(content.map(valueIn));
  if (content instanceof Map) {
    return objectValue([...content].map(([key, value]: [string, Operand]) => [key, valueIn(value)]));
  }
  return textValue(content.text);
}

function momentOf(m: Machine, needy: Set<FunctionValue>): Moment {
  const frames = (frame = m.activation.frame): Frame[] =>
    frame ? [...frame.caller ? frames(frame.caller) : [], frame] : [];
  const sweptAbove = (root?: Root): FunctionValue[] =>
    root ? [...root.swept ? [root.swept] : [], ...sweptAbove(root.parent)] : [];
  const isName = (value: Value, name: string, depth = 0): boolean => {
    const known = m.peek(value);
    if (known.kind === "text") return wordOf(known.text) === name;
    if (known.kind !== "object") return false;
    return known.type?.node.name === name ||
      (depth === 0 && [...known.fields.values()].some((it) => isName(it, name, 1)));
  };
  return {
    stamp(site = m.site) {
      const { root, isConditional } = m.activation;
      return {
        site,
        isConditional,
        isLive: () => !root.isDropped,
        needCallers: () => sweptAbove(root).forEach((swept) => needy.add(swept)),
      };
    },
    callers(name) {
      const calls = frames().filter(({ call }) => call?.node);
      const first = calls.findIndex(({ call }) =>
        name === undefined || call!.args.some(({ value }) => isName(value, name))
      );
      const sites = calls.map(({ call }) => ({ file: call!.scope.file.path, line: call!.line }));
      return { naming: first < 0 ? [] : sites.slice(first), others: sites.slice(0, first < 0 ? undefined : first) };
    },
    ownerFile: () => m.activation.root.file === "." ? m.site.file : m.activation.root.file,
    passedAlong(name) {
      for (const { call, callee } of frames()) {
        if (call?.args.some(({ value }) => isName(value, name))) needy.add(callee);
      }
    },
  };
}
