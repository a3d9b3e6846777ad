// The resources of API Platform, from attributes, YAML and XML. https://api-platform.com/docs/core/configuration/
import type { Context, Program } from "../../../code/adapter/adapter.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Data } from "../../../formats/data.ts";
import type { XmlElement } from "../../../formats/xml.ts";
import type { Evidence } from "../../../inventory/types.ts";
import { shortName } from "../class_names.ts";

const OPERATIONS = ["Get", "GetCollection", "Post", "Put", "Patch", "Delete", "HttpOperation"];
const MARKS = ["ApiResource", ...OPERATIONS];
const FILES = "**/config/{,**/}api_{platform,resources}/**/*.{yaml,yml,xml}";

export interface Operation {
  /** Its class, such as `GetCollection`. */
  name: string;
  options: Operand;
  site: Evidence;
}

export interface ApiResource extends Operation {
  type?: Declaration;
  /** Absent where they are left to the defaults. */
  operations?: Operation[];
}

function fromCall(args: Args, cx: Context): Operation {
  const template = args.at(args.name === "HttpOperation" ? 1 : 0);
  const options = new Map([...template.kind === "text" ? [["uriTemplate", template] as const] : [], ...args.named]);
  return { name: args.name, options: cx.value(options), site: args.site };
}

/** Version 2 lists operations by name, alone or as the keys of their options. */
function inOldNotation(mark: Args, cx: Context): Operation[] {
  const listed = (key: string, defaults: string[]): [string, Operand][] => {
    const given = mark.at(key);
    if (!given.exists) return defaults.map((name) => [name, cx.value(new Map())]);
    const entries = given.kind === "list" ? given.items.map((it): [string, Operand] => ["", it]) : given.entries;
    return entries.map(([name, it]) => it.kind === "text" ? [it.word ?? "", cx.value(new Map())] : [name, it]);
  };
  const operation = (name: string, key: string, given: Operand): Operation => {
    const options = new Map([["method", cx.value(key)], ...given.entries]);
    return { name, options: cx.value(options), site: mark.site };
  };
  return [
    ...listed("collectionOperations", ["get", "post"]).map(([key, it]) => operation("GetCollection", key, it)),
    ...listed("itemOperations", ["get", "put", "patch", "delete"]).map(([key, it]) => operation("Get", key, it)),
  ];
}

function operationsIn(mark: Args, cx: Context): Operation[] | undefined {
  const isOld = mark.path[1] === "Core" || mark.at("collectionOperations", "itemOperations").exists;
  if (isOld) return inOldNotation(mark, cx);
  const listed = mark.at("operations");
  if (!listed.exists) return undefined;
  const made = listed.kind === "object" ? listed.entries.map(([, it]) => it) : listed.items;
  return made.flatMap(({ call, name }) => call ? { ...fromCall(call, cx), name } : []);
}

/** An operation that is an attribute of its own belongs to the resource above it. */
function fromClass(type: Declaration, cx: Context): ApiResource[] {
  // Other libraries have attributes that are named after verbs too.
  const marks = type.annotated(...MARKS).filter(({ name, path }) =>
    name === "ApiResource" || path[0] === "ApiPlatform"
  );
  const resources: ApiResource[] = [];
  for (const mark of marks) {
    const given = fromCall(mark, cx);
    if (mark.name === "ApiResource") {
      resources.push({ ...given, name: type.name, type, operations: operationsIn(mark, cx) });
      continue;
    }
    if (resources.length === 0) {
      resources.push({ name: type.name, type, options: cx.value(new Map()), site: mark.site });
    }
    (resources.at(-1)!.operations ??= []).push(given);
  }
  return resources;
}

function textOptions(entries: [string, string | undefined][], cx: Context): Operand {
  return cx.value(new Map(entries.flatMap(([key, text]) => text ? [[key, cx.value(text)] as const] : [])));
}

function fromYaml(file: string, cx: Context): ApiResource[] {
  const read = (name: string, data: Data): Operation => ({
    name: shortName(name),
    options: textOptions(data.entries.map(([key, { text }]) => [key, text]), cx),
    site: { file, line: data.line },
  });
  return cx.data(file).get("resources").entries.flatMap(([name, given]) =>
    (given.items.length > 0 ? given.items : [given]).map((data) => {
      const listed = data.get("operations");
      const operations = [...listed.entries, ...listed.items.map((it) => ["", it] as const)];
      return {
        ...read(name, data),
        operations: listed.exists ? operations.map(([key, it]) => read(it.get("class").text ?? key, it)) : undefined,
      };
    })
  );
}

function fromXml(file: string, cx: Context): ApiResource[] {
  const read = (element: XmlElement): Operation => ({
    name: shortName(element.attribute("class") ?? ""),
    options: textOptions(Object.entries(element.attributes), cx),
    site: { file, line: element.line },
  });
  return cx.xml(file).children("resource").map((element) => ({
    ...read(element),
    operations: element.child("operations").exists ? element.children("operations", "operation").map(read) : undefined,
  }));
}

function hasOldNotation(file: string, cx: Context): boolean {
  const isOld = (key: string) => /^(item|collection)Operations$/.test(key);
  if (file.endsWith(".xml")) {
    return cx.xml(file).children("resource").some((it) => it.elements.some(({ name }) => isOld(name)));
  }
  const root = cx.data(file);
  return [...root.entries, ...root.get("resources").entries].some(([, it]) => it.entries.some(([key]) => isOld(key)));
}

function fromFile(file: string, cx: Context): ApiResource[] {
  if (!hasOldNotation(file, cx)) return file.endsWith(".xml") ? fromXml(file, cx) : fromYaml(file, cx);
  cx.gap("unread routes", "Operations that a file gives in the notation of API Platform 2 are not listed", {
    file,
    line: 1,
  });
  return [];
}

export function resourcesIn(program: Program, cx: Context): ApiResource[] {
  return [
    ...program.classesAnnotated(...MARKS).flatMap((type) => fromClass(type, cx)),
    ...cx.files(".", FILES).flatMap((file) => fromFile(file, cx)),
  ];
}
