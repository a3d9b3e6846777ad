// Works out how an address is spelt, without running the code around it.
import { type CallNode, lastName, namePath, type Node } from "../ir/nodes.ts";
import { originOf } from "../symbols/constants.ts";
import { type Blank, concatenated, distinct, isText, shown, type Spelling, withSettings } from "./spelling.ts";
import { beside, returnedBy, type Value, type Values } from "./values.ts";

const names = (list: string) => new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})$`, "i");

/** Methods that leave an address what it was, but for its case, its ends, its query or its placeholders. */
const KEEPS_RECEIVER = names(`
  tostring to_s to_str to_string to_owned as_str as_ref into clone dup freeze string unwrap expect map_err context parse
  trim\\w* [lr]?strip chomp remove(pre|suf)fix replace\\w* g?sub to(upper|lower)\\w* upper lower upcase downcase
  build buildandexpand expand encode touri\\w* tohttpurl tourl newbuilder normalize request_uri
  (add|set)?queryparam\\w* query with_query resolvetemplate`);
/** Functions and constructors that give their first argument as an address. */
const KEEPS_ARGUMENT = names(`
  string str ur[il] uribuilder stringbuilder httpmethod create from parse parse_with_params valueof encodeuri
  from(httpurl|uristring|uri|path) trim\\w* [lr]trim addquerystring some ok`);
const JOINS = names("join joinpath urljoin combine resolve resolvereference");
const APPENDS = names("path pathsegment addpathsegments? appendpathsegments? setpath");
const FORMATS = names("format formatted sprintf");
const READS_SETTING = names(
  "getenv lookupenv env var getenvironmentvariable config getproperty getvalue getrequiredvalue getorthrow get_config",
);
const HOLDS_SETTINGS = /(^|\.)_?(env|environ|environment|config|configuration|configService|settings|viper)$/i;
/** A helper of such a name is taken to put its arguments together, where its code does not tell. */
const BUILDS_ADDRESS = /ur[il]|path|endpoint|join|combine|api|route|base|prefix/i;
const PLACEHOLDER = /(%[sdvq]|\{\{|\}\}|\{\w{0,40}\})/;

/** Each string that an expression may be. Empty where it is surely absent. */
export function spell(values: Values, value: Value): Spelling[] {
  const name = nameOf(value.node);
  return values.unlessCircular(value, [[{ name }]], () => {
    const spellings = values.of(value, false).flatMap((it) => spellSource(values, it));
    // The name at the use says more than that of what it came from, unless that is a verb's constant.
    return distinct(spellings.map(([only, ...rest]) => {
      const isRenamed = only && !isText(only) && rest.length === 0 && name !== "" && !only.variable && !verbNamed(only);
      return only ? [isRenamed ? { ...only, name } : only, ...rest] : [];
    }));
  });
}

/** The HTTP verb that a constant such as `HttpMethod.Post` or `http.MethodPost` stands for. */
export function verbNamed({ name, open }: Blank): string | undefined {
  return open
    ? undefined
    : /^(?:Method|METHOD_)?(get|post|put|patch|delete|head|options)$/i.exec(name)?.[1]?.toUpperCase();
}

function nameOf(node: Node): string {
  const name = node.kind === "call" ? "" : lastName(node).replace(/^[@$_]+/, "");
  if (/^(value|current)$/.test(name) && node.kind === "member") return nameOf(node.of);
  return node.kind !== "literal" && /^\w{1,60}$/.test(name) ? name : "";
}

function spellSource(values: Values, value: Value): Spelling[] {
  const { node, block, open, injected } = value;
  const at = { file: block.file, line: node.line };
  const each = (nodes: Node[]) => nodes.map((it) => spell(values, beside(value, it)));
  if (injected) return [withSettings(injected, at)];
  if (open) return [[{ name: nameOf(node), open, openAs: nameOf(node) }]];
  switch (node.kind) {
    case "literal":
      return [[node.secretName ? { name: node.secretName } : { text: String(node.value), at }]];
    case "op":
      if (node.op === "concat") {
        return concatenated(each(node.operands).map((it, index) => orBlank(it, node.operands[index]!)));
      }
      return node.op === "either" ? withDefault(...each(node.operands) as [Spelling[], Spelling[]]) : [[{ name: "" }]];
    case "function":
      return returnedBy(beside(value, node)).flatMap((it) => spell(values, it));
    case "list":
      return each(node.items.slice(0, 1).map((it) => it.value)).flat();
    case "record":
      return spellUrlObject(values, value);
    case "call":
      return spellCall(values, beside(value, node));
    case "member":
      if (/^(href|AbsoluteUri|PathAndQuery|Uri)$/.test(lastName(node))) return each([node.of])[0]!;
      if (KEEPS_RECEIVER.test(lastName(node)) && values.s.language.callsGetters) return each([node.of])[0]!;
      return [[{ name: nameOf(node), variable: variableIn(values, beside(value, node)) }]];
    default:
      return [[{ name: nameOf(node), variable: importedVariable(values, value) }]];
  }
}

/** A member that an object starts without has a value by the time that it is put into a string. */
function orBlank(spellings: Spelling[], node: Node): Spelling[] {
  return spellings.length === 0 && node.kind === "member" ? [[{ name: nameOf(node) }]] : spellings;
}

function withDefault(firsts: Spelling[], [fallback]: Spelling[] = []): Spelling[] {
  return firsts.map((first) => {
    const [only, other] = first;
    return only && !other && !isText(only)
      ? [{ ...only, fallback: only.fallback?.length ? only.fallback : fallback }]
      : first;
  });
}

function variableIn({ s }: Values, { node, block }: Value<Extract<Node, { kind: "member" }>>): string | undefined {
  const holder = originOf(s, node.of, block) ?? namePath(node.of).join(".");
  return node.key.kind === "literal" && HOLDS_SETTINGS.test(holder.replace(/\(\)$/, "")) ? lastName(node) : undefined;
}

/** SvelteKit hands out variables as imports. */
function importedVariable({ s }: Values, { node, block }: Value): string | undefined {
  return /^\$env\/.*\.(\w+)$/.exec(originOf(s, node, block) ?? "")?.[1];
}

/** Go's `url.URL{Host: …, Path: …}`. */
function spellUrlObject(values: Values, object: Value): Spelling[] {
  const [host = [], path = []] = ["Host", "Path"].map((key) =>
    values.entries(object, key).flatMap((it) => spell(values, it))
  );
  if (path.length === 0) return [[{ name: "" }]];
  const at = { file: object.block.file, line: object.node.line };
  return joinedPaths(
    [host.length > 0 ? concatenated([[[{ text: "http://", at }]], host]) : [[{ name: "" }]], path],
    object,
  );
}

function spellCall(values: Values, call: Value<CallNode>): Spelling[] {
  const { node: { callee, args } } = call;
  const name = lastName(callee);
  const spellArguments = () => args.map(({ value }) => spell(values, beside(call, value)));
  const returned = values.resultsOf(call)?.flatMap((it) => spell(values, it));
  // What the project's own settings start with is often a placeholder.
  const isPlaceholder = returned && settingIn(values, call) && !returned.some((it) => shown(it).includes("/"));
  const results = isPlaceholder ? undefined : returned;
  const own = results ?? spellLibraryCall(values, call);
  const isSpelt = (spellings: Spelling[]) =>
    spellings.some((it) => it.some((piece) => isText(piece) && /\w/.test(piece.text)));
  if (own && isSpelt(own)) return own;
  if (BUILDS_ADDRESS.test(name) && (results || !own)) {
    const parts = spellArguments();
    const last = parts.findLastIndex((it) =>
      it.some((spelling) => shown(spelling).includes("/") && isSpelt([spelling]))
    );
    const open = parts.findLastIndex((it) =>
      it.some(([first]) => first && !isText(first) && first.open && /path|ur[il]|endpoint/i.test(first.name))
    );
    const kept = parts.slice(0, (last >= 0 ? last : open) + 1);
    if (kept.length > 0 && (last >= 0 || !results)) {
      return joinedPaths(kept.length > 1 ? kept : [[[{ name: "" }]], ...kept], call);
    }
  }
  if (own?.length) return own;
  const inner = args.length === 1
    ? args[0]!.value
    : callee.kind === "member" && args.length === 0
    ? callee.of
    : undefined;
  // An encoded value is the value.
  if (inner && /encode|escape|quote|itoa/i.test(name)) return spell(values, beside(call, inner));
  const isQuery = /query|params|stringify/i.test(name);
  return [[{ name: isQuery ? "query" : /^get[A-Z]/.test(name) ? name[3]!.toLowerCase() + name.slice(4) : "" }]];
}

function spellLibraryCall(values: Values, call: Value<CallNode>): Spelling[] | undefined {
  const { node: { callee, args } } = call;
  const receiver = callee.kind === "member" ? beside(call, callee.of) : undefined;
  const isConstruction = lastName(callee) === "new" && receiver;
  const name = isConstruction ? lastName(receiver.node) : lastName(callee);
  const argument = (position: number) => args[position] ? spell(values, beside(call, args[position].value)) : [];
  const all = () => args.map((_, position) => argument(position));
  const setting = settingIn(values, call);
  if (setting) return withDefault([[{ name: setting, variable: setting }]], argument(1));
  // A module or a class, as in `String.format`, is no string itself.
  const text = receiver && !isConstruction && !isNamespace(values, receiver) ? receiver : undefined;
  if (FORMATS.test(name)) {
    return text ? formatted(values, spell(values, text), call, 0) : formatted(values, argument(0), call, 1);
  }
  if (/^(join|implode)$/i.test(name)) {
    const joined = joinedList(
      values,
      text ? [text, ...args.map((it) => beside(call, it.value))] : args.map((it) => beside(call, it.value)),
    );
    if (joined) return joined;
  }
  if (/^(concat|plus|append)$/i.test(name)) return concatenated([...text ? [spell(values, text)] : [], ...all()]);
  if (/^(unwrap_or\w*|orElse|or_else)$/.test(name) && text) return withDefault(spell(values, text), argument(0));
  if (JOINS.test(name) || (text && args.length > 0 && (APPENDS.test(name) || name === "Parse"))) {
    // The builder that a client hands to a closure starts at the client's base.
    const start = (text ? spell(values, text) : []).filter(([first]) =>
      !first || isText(first) || first.open?.block.holder?.name !== ""
    );
    return joinedPaths([start, ...all()], call);
  }
  if (name === "URL" && args.length === 2 && values.s.language.id === "javascript") {
    return joinedPaths(all().reverse(), call);
  }
  if (
    /^ur[il]$/i.test(name) && args.length === 2 && lastName(args[1]!.value) !== "Relative" &&
    !/UriKind/.test(namePath(args[1]!.value).join())
  ) return joinedPaths(all(), call);
  // A fold that starts with an address fills in its placeholders.
  if (/^(reduce|fold)$/.test(name) && args.length === 2) {
    const start = argument(args[0]!.value.kind === "function" ? 1 : 0);
    if (start.some((it) => shown(it).includes("/") || it.some((piece) => !isText(piece) && piece.open))) return start;
  }
  if (text && /^replace$/i.test(name) && args.length === 2 && args.every(({ value }) => value.kind === "literal")) {
    return spell(values, text).map((it) => withoutOrigin(it, lastName(args[0]!.value), lastName(args[1]!.value)));
  }
  if (text && KEEPS_RECEIVER.test(name)) return spell(values, text);
  if (!text && (KEEPS_ARGUMENT.test(name) || callee.kind === "name" && name === "new")) {
    return args.length > 0 ? argument(0) : [[]];
  }
}

/** A host that is put before a path only to parse it is taken off again. */
function withoutOrigin(spelling: Spelling, removed: string, added: string): Spelling {
  const [first, ...rest] = spelling;
  const isOrigin = isText(first) && added === "" && removed.includes("://") && first.text.startsWith(removed);
  return isOrigin ? [{ ...first, text: first.text.slice(removed.length) }, ...rest] : spelling;
}

function isNamespace({ s }: Values, { node, block }: Value): boolean {
  if (node.kind === "call" || node.kind === "literal" || node.kind === "op") return false;
  const origin = originOf(s, node, block);
  const isType = /^[A-Z][a-z]|^UR[IL]$|^string$/.test(lastName(node)) && origin?.endsWith(lastName(node));
  return !!origin && !origin.includes("(") &&
    (isType || /(^|[./])(fmt|path|posix|filepath|strings|url|util|parse|posixpath)$/.test(origin));
}

function settingIn(values: Values, call: Value<CallNode>): string | undefined {
  const { callee, args: [first] } = call.node;
  const name = lastName(callee);
  const isOnSettings = /^(get|fetch|GetString)$/.test(name) &&
    HOLDS_SETTINGS.test(namePath(callee).slice(0, -1).join("."));
  if (!first || !(isOnSettings || READS_SETTING.test(name))) return undefined;
  const [key] = values.of(beside(call, first.value), false);
  return key?.node.kind === "literal" && /^[\w.:-]{1,100}$/.test(lastName(key.node)) ? lastName(key.node) : undefined;
}

/** Fills `%s`, `{}`, `{0}` and `{name}`. The call's arguments count from `first`. */
function formatted(values: Values, templates: Spelling[], call: Value<CallNode>, first: number): Spelling[] {
  const args = call.node.args.slice(first);
  const positional = args.filter(({ key }) => !key);
  return templates.flatMap((template) => {
    let next = 0;
    return concatenated(template.flatMap((piece): Spelling[][] => {
      if (!isText(piece)) return [[[piece]]];
      return piece.text.split(PLACEHOLDER).map((text, index) => {
        if (index % 2 === 0) return [[{ ...piece, text }]];
        if (text === "{{" || text === "}}") return [[{ ...piece, text: text[0]! }]];
        const name = text.startsWith("{") ? text.slice(1, -1) : "";
        const given = name === ""
          ? positional[next++]
          : positional[Number(name)] ?? args.find(({ key }) => lastName(key) === name);
        return given ? spell(values, beside(call, given.value)) : [[{ name }]];
      });
    }));
  });
}

/** The items of a list with a separator between them, in whichever order the language takes the two. */
function joinedList(values: Values, operands: Value[]): Spelling[] | undefined {
  if (operands.length !== 2) return undefined;
  const sources = operands.map((it) => values.of(it, false)[0]);
  const position = sources.findIndex((it) => it?.node.kind === "list");
  const list = sources[position];
  if (list?.node.kind !== "list") {
    const isSeparator = (it: Value | undefined) =>
      it?.node.kind === "literal" && /^\W{0,2}$|^&/.test(lastName(it.node));
    return sources.some(isSeparator) ? [[{ name: "" }]] : undefined;
  }
  const separator = spell(values, operands[1 - position]!);
  return concatenated(list.node.items.flatMap(({ value }) => [separator, spell(values, beside(list, value))]).slice(1));
}

/** Parts with a slash between each two. Doubled slashes are dropped later. */
export function joinedPaths(parts: Spelling[][], { node, block }: Value): Spelling[] {
  const slash: Spelling[] = [[{ text: "/", at: { file: block.file, line: node.line } }]];
  return concatenated(parts.filter((it) => it.length > 0).flatMap((it) => [slash, it]).slice(1));
}
