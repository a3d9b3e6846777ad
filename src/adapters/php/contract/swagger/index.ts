// Finds swagger-php's operations and components. Text chooses the files, so that only those in use are parsed.
import type { Context } from "../../../../code/adapter/adapter.ts";
import type { Target } from "../../../../code/adapter/contract.ts";
import type { Declaration } from "../../../../code/adapter/views.ts";
import { stemOf } from "../../../../folder/paths.ts";
import { groupBy } from "../../../../inventory/group_by.ts";
import { remembered } from "../../../shared/remembered.ts";
import { Mark } from "./marks.ts";

const USES_LIBRARY = /OpenApi\\A|@OA\\|@SWG\\/;
const NAMING = /\b(path|schema|definition|parameter|response|request) {0,20}[:=] {0,20}["']([^"'\n]{1,300})["']/g;
const VERB = /^(Get|Post|Put|Patch|Delete)$/;
/** What a server's address commonly adds before the paths of a document. */
const PREFIX = /^(\/(index\.php|api|rest|public|v\d[\w.]{0,9})){0,4}$/;

const shapeOf = (path: string) => `/${path}`.replace(/\{[^{}]*\}/g, "{}").replace(/\/+/g, "/").replace(/\/$/, "");

interface Index {
  /** The files by what they name, as `path /users` and `schema User`. */
  files: Map<string, { file: string }[]>;
  marks: Map<string, Placed[]>;
}

export interface Placed {
  mark: Mark;
  holder: Declaration;
}

const indexOf = remembered((project, cx): Index => {
  const named = cx.files(project, "**/*.php").filter((file) => USES_LIBRARY.test(cx.text(file))).flatMap((file) => [
    { key: `schema ${stemOf(file)}`, file },
    ...[...cx.text(file).matchAll(NAMING)].map(([, kind, name]) => (
      { key: kind === "path" ? `path ${shapeOf(name!)}` : `${kind!.replace("definition", "schema")} ${name}`, file }
    )),
  ]);
  return { files: groupBy(named, ({ key }) => key), marks: new Map() };
});

/** The marks in the files that name something, with those that a document's root gathers. */
function marksNaming(key: string, project: string, cx: Context): Placed[] {
  const { files, marks } = indexOf(project, cx);
  const gathered = (mark: Mark): Mark[] =>
    /^(OpenApi|Components)$/.test(mark.kind)
      ? mark.inside(/./, "components", "schemas", "parameters", "responses", "requestBodies").flatMap(gathered)
      : [mark];
  return [...new Set(files.get(key)?.map(({ file }) => file))].flatMap((file) => {
    const holders = () =>
      cx.classesOf(file).flatMap((type) => [type, ...type.methods.filter(({ site }) => site.file === file)]);
    if (!marks.has(file)) {
      marks.set(
        file,
        holders().flatMap((holder) => Mark.on(holder).flatMap(gathered).map((mark) => ({ mark, holder }))),
      );
    }
    return marks.get(file)!;
  });
}

/** The component of a kind and a name. One without a name has that of its class. */
export function componentNamed(
  kind: "schema" | "parameter" | "response" | "request",
  name: string,
  from: string,
  cx: Context,
): Placed | undefined {
  const isOfKind = ({ kind: own }: Mark) =>
    own.toLowerCase().replace("definition", "schema").replace("body", "").endsWith(kind);
  return marksNaming(`${kind} ${name}`, cx.projectOf(from), cx)
    .find(({ mark, holder }) => isOfKind(mark) && (mark.word(kind) ?? mark.word("definition") ?? holder.name) === name);
}

/** An operation, and the marks that stand beside it on its method. Nelmio's bundle has only the latter. */
export interface Operation {
  own: Mark | undefined;
  beside: Mark[];
}

export function operationOf({ handler, method, path, project }: Target, cx: Context): Operation | undefined {
  if (indexOf(project, cx).files.size === 0) return undefined;
  const whole = shapeOf(path);
  const hasVerb = ({ kind }: Mark) => VERB.test(kind) && (kind.toUpperCase() === method || method === "ANY");
  const pathOf = (mark: Mark) => shapeOf(mark.word("path") ?? "");
  const onHandler = Mark.on(handler);
  const candidates = onHandler.filter(hasVerb);
  const own = candidates.find((it) => whole.endsWith(pathOf(it)));
  const hasOnlyParts = onHandler.length > 0 && !onHandler.some(({ kind }) => VERB.test(kind));
  if (own || hasOnlyParts) return { own, beside: onHandler };
  const segments = whole.split("/");
  for (let start = 1; start < segments.length; start++) {
    const [prefix, rest] = [segments.slice(0, start).join("/"), `/${segments.slice(start).join("/")}`];
    const isNear = ({ site }: Declaration) => PREFIX.test(prefix) || site.file === handler?.owner?.site.file;
    const found = marksNaming(`path ${rest}`, project, cx).find(({ mark, holder }) =>
      hasVerb(mark) && pathOf(mark) === rest && isNear(holder)
    );
    if (found) return { own: found.mark, beside: found.holder.kind === "function" ? Mark.on(found.holder) : [] };
  }
  // The path of a method's only operation may be spelled wrongly. It is that of another route if it has other parameters.
  const count = (it: string) => it.split("{}").length;
  return candidates.length === 1 && count(pathOf(candidates[0]!)) === count(whole)
    ? { own: candidates[0], beside: onHandler }
    : undefined;
}
