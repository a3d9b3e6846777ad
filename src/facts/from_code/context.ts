import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Check } from "../../code/adapter/contract.ts";
import type { Operand } from "../../code/adapter/views.ts";
import type { ClassIndex } from "../../code/evaluator/class_index.ts";
import type { Machine } from "../../code/evaluator/machine.ts";
import { exportsOf, includeFile, valueOfTarget } from "../../code/evaluator/modules.ts";
import { programOf } from "../../code/evaluator/program.ts";
import type { Needy } from "../../code/evaluator/sweep.ts";
import { listValue, objectValue, textValue, UNKNOWN, type Value } from "../../code/evaluator/values.ts";
import { viewOfCall } from "../../code/evaluator/views/args.ts";
import { viewOfDefinition } from "../../code/evaluator/views/declaration.ts";
import { valueIn, viewOf } from "../../code/evaluator/views/operand.ts";
import { typeIn, viewOfType } from "../../code/evaluator/views/type.ts";
import { typeNamed } from "../../code/symbols/named_types.ts";
import { joinPath } from "../../folder/paths.ts";
import { parseXml, XmlElement } from "../../formats/xml.ts";
import { Judge } from "../authentication/judge.ts";
import { Describer } from "../endpoints/describer.ts";
import { PathPieces } from "../endpoints/flatten_routes.ts";
import { testimonyOn } from "../endpoints/witnesses/witnesses.ts";
import { Collector } from "./collector.ts";
import { momentOf } from "./moment.ts";
import type { CodeInput } from "./read_language.ts";

/** What adapters are handed, and what the reading of a language needs of it afterwards. */
export interface Reporting {
  cx: Context;
  collector: Collector;
  /** The functions whose facts are incomplete without their callers. */
  needy: Set<Needy>;
}

/** Joins the evaluator, the facts and the scan's other findings into what an adapter can ask and make. */
export function createContext(
  m: Machine,
  index: ClassIndex,
  { tree, map, configuration, lessons, findings, quick }: CodeInput,
  adaptersOf: (project: string) => Adapter[],
): Reporting {
  const needy = new Set<Needy>();
  const around = {
    projectOf: map.projectOf,
    configuration,
    pieces: new PathPieces(configuration),
    gap: tree.gap.bind(tree),
    lessons,
    testimonyOn: (project: string) => testimonyOn(tree, map, project),
  };
  const collector = new Collector(findings, around, momentOf(m, needy));
  const view = (value: Value) => viewOf(m, value);
  const services: Omit<Context, keyof Collector | "file"> = {
    handle: (api, state) => view(m.libraries.newHandle(api, state)),
    statesOf: (api) => m.libraries.statesOf(api),
    state: (make) => m.once("adapters", make, make),
    callback: (run) =>
      view({ kind: "native", run: (call) => m.libraries.answerWith(call, () => run(viewOfCall(m, call))) }),
    library: (origin) => view({ kind: "library", origin }),
    value: (content) => view(toValue(content)),
    exportsOf: (file) => viewOf(m, m.sources.has(file) ? exportsOf(m, file) : UNKNOWN, { file, line: 1 }),
    classesOf: (file) => m.sources.has(file) ? index.classesIn(file).map((it) => viewOfDefinition(m, it)) : [],
    include: (file, self) => view(includeFile(m, file, undefined, self && valueIn(self))),
    import(name, file) {
      const target = m.symbols.names.import(name, file);
      return view(target ? valueOfTarget(m, target) : UNKNOWN);
    },
    typeNamed: (path, file, args = []) => viewOfType(m, typeNamed(m.symbols, file, path, args.map(typeIn))),
    projectOf: map.projectOf,
    files: (folder, glob) =>
      tree.glob(joinPath(folder.replace(/[*?[\]{}()!]/g, "?"), glob)).filter(({ role }) =>
        role !== "test" && role !== "vendored"
      ).map(({ path }) => path),
    programIn: (project) =>
      programOf(
        m,
        index,
        [project],
        tree.filesBelow(project).map(({ path }) => path).filter(m.sources.has),
      ),
    judge: (guard, target): Check => judge.judge(guard, target),
    text: (path) => tree.text(path) ?? "",
    data: (path) => tree.data(path),
    xml: (path) => tree.parse(path, parseXml) ?? XmlElement.NONE,
    setting: (project, key) => configuration.setting(project, key)?.value,
    settings: (project, pattern) => configuration.settings(project).filter(({ key }) => pattern.test(key)),
    dependency(project, name) {
      const dependency = map.visibleDependencies(project).find((it) => name.test(it.name));
      return dependency && (dependency.constraint ?? "");
    },
  };
  const cx = Object.defineProperty(Object.assign(collector, services), "file", { get: () => m.site.file }) as
    & Collector
    & Context;
  const judge = new Judge(cx, lessons, adaptersOf);
  collector.describer = new Describer(cx, judge, quick ? undefined : findings.schemas, ({ handler }, work) => {
    return m.guarded(handler?.site.file ?? ".", handler?.site.line, work);
  });
  return { cx, collector, needy };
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
