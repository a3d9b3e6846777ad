// https://xorm.io/docs/chapter-02/1.mapping/
import { type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";

/** Gives a struct or a field its name in the database. */
export type Mapper = (name: string) => string;

/** What one call says of an engine. A new one has no mapper of its own. */
interface Choice {
  project: string;
  table?: Mapper;
  column?: Mapper;
}

const MAX_WRAPPERS = 4;

/** The default. Each capital starts a word, so `UserID` gives `user_i_d`. */
const snake: Mapper = (name) => name.replace(/(?!^)[A-Z]/g, "_$&").toLowerCase();

/** Capitals in a row are one word, but for the last where something else follows it. */
const gonic: Mapper = (name) => name.replace(/(?<=[^A-Z])[A-Z]|(?<=[A-Z])[A-Z](?=[^A-Z])/g, "_$&").toLowerCase();

const PLAIN_MAPPERS = new Map<string, Mapper>([
  ["SnakeMapper", snake],
  ["SameMapper", (name) => name],
  ["GonicMapper", gonic],
  ["LintGonicMapper", gonic],
]);

export const mapperChoice: Api<Choice> = { create: () => ({ project: "" }), methods: {} };

/** Undefined for a mapper of the project's own, and for a prefix or a suffix that is not known. */
function toMapper(given: Operand, depth = 0): Mapper | undefined {
  const name = /\b(\w+)(?:\(\))?$/.exec(given.origin?.slice(-40) ?? "")?.[1] ?? "";
  const wrapper = /^(?:New)?(Prefix|Suffix|Cache)Mapper$/.exec(name)?.[1];
  if (!wrapper || depth > MAX_WRAPPERS) return PLAIN_MAPPERS.get(name);
  const part = (key: string, position: number) =>
    given.get(key).exists ? given.get(key) : given.call?.at(key, position);
  const [wrapped, affix] = [part("Mapper", 0), part(wrapper, 1)?.word];
  const inner = wrapped && toMapper(wrapped, depth + 1);
  if (wrapper === "Cache") return inner;
  if (!inner || affix === undefined) return undefined;
  return wrapper === "Prefix" ? (name) => affix + inner(name) : (name) => inner(name) + affix;
}

function choose(call: Call, cx: Context): void {
  const mapper = toMapper(call.at(0));
  if (!mapper) {
    return cx.gap(
      "computed tables",
      "This XORM mapper is not known, so names of tables or columns may be wrong",
      call.site,
    );
  }
  cx.handle(mapperChoice, {
    project: cx.projectOf(call.site.file),
    table: call.name === "SetColumnMapper" ? undefined : mapper,
    column: call.name === "SetTableMapper" ? undefined : mapper,
  });
}

export const mapperRules = [
  rule(/xorm|^\?/, "SetMapper SetTableMapper SetColumnMapper", choose),
  rule(
    /xorm/,
    "NewEngine NewEngineGroup",
    (call, cx) => void cx.handle(mapperChoice, { project: cx.projectOf(call.site.file) }),
  ),
];

/**
 * The mapper that was set last in one of some projects, or else a new engine's. Where the engine is made out of sight,
 * names such as `UserID` are taken to be written for the mapper that keeps them readable.
 */
export function mapperOf(kind: "table" | "column", projects: string[], cx: Context): Mapper {
  const choices = cx.statesOf(mapperChoice).filter(({ project }) => projects.includes(project));
  return choices.findLast((it) => it[kind])?.[kind] ?? (choices.length > 0 ? snake : gonic);
}
