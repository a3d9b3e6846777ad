// Standard functions that find the files, the modules and the classes of the scanned tree.
import { baseName, folderOf, joinPath, relativeTo, stemOf } from "../../../folder/paths.ts";
import { defaultWordOf } from "../../ir/text.ts";
import { basesOf } from "../classes.ts";
import type { Machine } from "../machine.ts";
import { memberOf } from "../members.ts";
import { valueOfTarget } from "../modules.ts";
import { itemsIn, textsOf, truthOf } from "../operators.ts";
import { type CallSite, listValue, MAX_ITEMS, objectValue, textValue, UNKNOWN, type Value } from "../values.ts";

const MAX_DEPTH = 8;

function wordsIn(m: Machine, value: Value | undefined): string[] {
  return (value ? textsOf(m, value) : []).flatMap((text) => defaultWordOf(text) ?? []);
}

/** The module of a name. One that starts with a dot is relative to the second argument. */
export function importModule(m: Machine, [given, base]: Value[], { scope }: CallSite): Value {
  const [name = "?"] = wordsIn(m, given);
  const [outer] = /^\.\w/.test(name) ? wordsIn(m, base) : [];
  const target = m.symbols.names.import((outer ?? "") + name, scope.file.path);
  return target ? valueOfTarget(m, target) : UNKNOWN;
}

/** A module or its member, from a name such as `shop.web.router` or `shop.web:router`. */
export function importMember(m: Machine, [given]: Value[], call: CallSite): Value {
  const [whole = ""] = wordsIn(m, given);
  const end = Math.max(whole.lastIndexOf("."), whole.lastIndexOf(":"));
  if (end < 0) return importModule(m, [textValue(whole || "?")], call);
  return memberOf(m, m.force(importModule(m, [textValue(whole.slice(0, end))], call)), whole.slice(end + 1));
}

/** The classes that extend one directly. */
export function subclasses(m: Machine, [given = UNKNOWN]: Value[]): Value {
  const type = m.force(given);
  if (type.kind !== "class") return UNKNOWN;
  return listValue(
    m.classesExtending(type.node.name).filter((it) => basesOf(m, it).some((base) => m.force(base) === type)),
  );
}

function modulesIn(m: Machine, folder: string, prefix: string, depth: number): Value[] {
  return m.sources.namesIn(folder).flatMap((entry) => {
    const path = joinPath(folder, entry);
    const target = m.symbols.names.import(`.${stemOf(entry)}`, path);
    const file = target && "module" in target && m.sources.has(target.module) ? target.module : undefined;
    const isPackage = file?.startsWith(`${path}/`) ?? false;
    if ((file !== path && !isPackage) || entry.startsWith("__init__.")) return [];
    const [name, flag]: [Value, Value] = [textValue(prefix + stemOf(entry)), { kind: "scalar", value: isPackage }];
    const fields = new Map([["name", name], ["ispkg", flag]]);
    const inner = isPackage && depth > 0 ? modulesIn(m, path, `${prefix}${entry}.`, depth - 1) : [];
    return [{ kind: "list", items: [UNKNOWN, name, flag], fields }, ...inner];
  });
}

/** The modules in some folders, each as its finder, its name after a prefix, and whether it is a package. */
export function listModules(descends: boolean): (m: Machine, args: Value[]) => Value {
  return (m, [paths = UNKNOWN, prefix]) => {
    const folders = itemsIn(m, paths).flatMap((it) => wordsIn(m, it)).map((it) => joinPath(it));
    const [start = ""] = wordsIn(m, prefix);
    const found = folders.flatMap((folder) => modulesIn(m, folder, start, descends ? MAX_DEPTH : 0));
    return found.length > 0 ? listValue(found.slice(0, MAX_ITEMS)) : UNKNOWN;
  };
}

/** A segment may have one `*`, or be `**` for any folders. */
function pathsMatching(m: Machine, folder: string, segments: string[], depth = 0): string[] {
  const [first, ...rest] = segments;
  if (first === undefined) return [folder];
  const children = m.sources.namesIn(folder).map((name) => joinPath(folder, name));
  if (first === "**") {
    const deeper = depth < MAX_DEPTH ? children.flatMap((it) => pathsMatching(m, it, segments, depth + 1)) : [];
    return [...pathsMatching(m, folder, rest, MAX_DEPTH), ...deeper];
  }
  const [start = "", end] = first.split("*");
  const matches = (name: string) => end === undefined ? name === start : name.startsWith(start) && name.endsWith(end);
  return children.filter((it) => matches(baseName(it))).flatMap((it) => pathsMatching(m, it, rest, depth));
}

/** The paths that match a pattern, from the root of the tree. */
export function matchFiles(m: Machine, [pattern]: Value[]): Value {
  const found = wordsIn(m, pattern).flatMap((it) => pathsMatching(m, ".", joinPath(it).split("/")));
  return found.length > 0 ? listValue(found.slice(0, MAX_ITEMS).map((path) => textValue(`/${path}`))) : UNKNOWN;
}

/** Vite's table of the modules that match a pattern, by their relative paths. Unless it is eager, each is in a function. */
export function importFiles(m: Machine, [pattern, options = UNKNOWN]: Value[], { scope }: CallSite): Value {
  const folder = folderOf(scope.file.path);
  const option = (key: string) => m.force(memberOf(m, m.force(options), key));
  const patterns = wordsIn(m, pattern).filter((it) => it.startsWith("./"));
  const paths = patterns.flatMap((it) => pathsMatching(m, folder, joinPath(it).split("/")));
  const entries = paths.filter((it) => m.sources.has(it)).slice(0, MAX_ITEMS).map((path): [string, Value] => {
    const [module, [picked]] = [valueOfTarget(m, { module: path }), wordsIn(m, option("import"))];
    const value = picked ? m.defer(() => memberOf(m, m.force(module), picked)) : module;
    return [
      `./${relativeTo(path, folder)}`,
      truthOf(m, option("eager")) ? value : { kind: "native", run: () => value },
    ];
  });
  return entries.length > 0 ? objectValue(entries) : UNKNOWN;
}
