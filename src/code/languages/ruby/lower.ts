import type { Arg, FunctionNode, Node, Outline, Param } from "../../ir/nodes.ts";
import { commentBlanker, type Comments } from "../../../formats/without_comments.ts";
import { memoized } from "../../../inventory/memoized.ts";
import { captures } from "../declaration_index.ts";
import { field, Lowerer, parts, partsOfKind, rules, type Syntax, unescape } from "../lowerer.ts";

export const COMMENTS: Comments = { openers: ["#", "=begin"], quotesStrings: true };

const withoutComments = commentBlanker(COMMENTS);

class RubyLowerer extends Lowerer {
  readonly code = withoutComments(this.source);
  /** The names of the methods that the file defines. */
  readonly methods = new Set(captures(this.code, /\bdef (\w+)/g));
  readonly firstIndexOf = memoized((name) => this.code.indexOf(name));
}

export function lowerRuby(root: Syntax, text: string, path: string): Outline {
  return { body: new RubyLowerer(text, path, RULES).block(root) };
}

const CALL_FIELDS = ["receiver", "method", "arguments", "block"];
const VISIBILITY = /^(public|private|protected|module_function)$/;
const DEFINITION = /(class|module|method)$/;
/** Methods that are called also where they are written without arguments. */
const CALLED_BARE = /^(new|pluralize|singularize|dasherize|downcase|keys|values|flatten)$/;

function argumentsOf(l: Lowerer, list: Syntax | undefined): Arg[] {
  return parts(list).map((item): Arg => {
    if (/splat_argument$/.test(item.type)) return { value: l.inner(item), spread: true };
    if (item.type !== "pair") return { value: l.one(item) };
    return {
      key: lowerKey(field(item, "key")!, l),
      value: l.optional(field(item, "value")) ?? l.name(field(item, "key")!),
    };
  });
}

/** The class in `mount Blog::Engine => "/blog"` is a key by its whole name. */
function lowerKey(key: Syntax, l: Lowerer): Node {
  const isMounted = key.type === "scope_resolution" && l.text(field(key.parent?.parent?.parent, "method")) === "mount";
  return isMounted ? l.literal(key, pathOf(key, l)) : l.one(key);
}

function pathOf(constant: Syntax, l: Lowerer): string {
  return l.text(constant).split("::").filter(Boolean).join(".");
}

function lowerParameters(l: Lowerer, list: Syntax | undefined): Param[] {
  return parts(list).map((item) => {
    const rest = { splat_parameter: "positional" as const, hash_splat_parameter: "named" as const }[item.type];
    return l.param(item, l.text(field(item, "name") ?? item), { value: l.optional(field(item, "value")), rest });
  });
}

function lowerFunction(syntax: Syntax, l: Lowerer, modifiers: string[] = []): FunctionNode {
  const params = lowerParameters(l, field(syntax, "parameters"));
  const name = l.text(field(syntax, "name"));
  return l.function(syntax, {
    name: name === "initialize" ? "constructor" : name,
    params,
    // A method without parameters is called by naming it.
    modifiers: name && params.length === 0 ? [...modifiers, "getter"] : modifiers,
    yieldsLast: true,
    body: () => l.statements(field(syntax, "body")),
  });
}

/** A block without parameters may use `_1` or `it` for the first. */
function lowerBlock(syntax: Syntax, l: RubyLowerer): FunctionNode {
  const block = lowerFunction(syntax, l);
  const implied = block.params.length === 0 &&
    /\b(_1|it)\b/.exec(l.code.slice(syntax.startIndex, syntax.endIndex))?.[1];
  return implied ? { ...block, params: [l.param(syntax, implied)] } : block;
}

/** A name that is a whole statement calls a method, if the file defines one or nothing before could have bound it. */
function isBareCall(syntax: Syntax, l: RubyLowerer): boolean {
  const [name, parent] = [l.text(syntax), syntax.parent?.type];
  if (parent !== "body_statement" && parent !== "then") return false;
  return l.methods.has(name) || l.firstIndexOf(name) === syntax.startIndex;
}

function rangeOf(at: Syntax, l: Lowerer, from: Node, to: Node, isExclusive: boolean): Node {
  return l.call(l.member(l.name(at, "Range"), "new"), [from, to, l.literal(at, isExclusive)]);
}

/** What a call such as `3.times` or `hash.each_key` goes through; undefined for any other call. */
function enumerated(syntax: Syntax, l: Lowerer, name: string, receiver: Syntax): Node | undefined {
  if (name === "times") return rangeOf(syntax, l, l.literal(syntax, 0), l.one(receiver), true);
  if (name === "upto") return rangeOf(syntax, l, l.one(receiver), l.one(parts(field(syntax, "arguments"))[0]), false);
  if (name === "each_key" || name === "each_value") return l.call(l.member(l.one(receiver), `${name.slice(5)}s`));
  return /^(reverse_each|with_index)$/.test(name) && !field(syntax, "arguments") ? l.one(receiver) : undefined;
}

function lowerCall(syntax: Syntax, l: RubyLowerer): Node {
  const [receiver, method, list, block] = CALL_FIELDS.map((name) => field(syntax, name));
  const name = method ? l.text(method) : "call";
  if (!receiver && name === "raise") {
    // Both ways leave, and the test keeps what is raised in sight.
    const raised = l.list(syntax, [l.name(method!), ...argumentsOf(l, list).slice(0, 1)]);
    return l.branch(syntax, raised, [l.return(syntax)], [l.return(syntax)]);
  }
  if (!receiver && block && (name === "lambda" || name === "proc")) return lowerBlock(block, l);
  const items = receiver && enumerated(syntax, l, name, receiver);
  if (items) return block ? l.call(l.member(items, "each"), [lowerBlock(block, l)]) : items;
  const isBare = receiver && !list && !block;
  if (isBare && /^(each|map|to_a)$/.test(name)) return l.one(receiver);
  const [sent] = /^(public_)?send$/.test(name) ? parts(list) : [];
  if (sent?.type === "simple_symbol") return lowerSend(syntax, l, l.text(sent).slice(1));
  const callee = receiver ? l.member(l.one(receiver), method ?? name) : l.name(method ?? syntax);
  const isOwnCode = receiver ? receiver.type === "identifier" && name === "call" : l.methods.has(name);
  // Without arguments a call reads like a member, unless it is made on a new object.
  const isOnNew = receiver?.type === "call" && l.text(field(receiver, "method")) === "new";
  const readsLikeMember = isBare && !isOnNew && !isOwnCode && !CALLED_BARE.test(name);
  if (readsLikeMember) return name === "freeze" ? l.one(receiver) : callee;
  const args = [...argumentsOf(l, list), ...block ? [lowerBlock(block, l)] : []];
  return l.call(callee, isOwnCode ? [...args, selfArgument(syntax, l)] : args);
}

/** `send(:get, path)` is a call of `get`. */
function lowerSend(syntax: Syntax, l: RubyLowerer, name: string): Node {
  const [receiver, , list, block] = CALL_FIELDS.map((it) => field(syntax, it));
  const args = [...argumentsOf(l, list).slice(1), ...block ? [lowerBlock(block, l)] : []];
  return l.call(receiver ? l.member(l.one(receiver), name) : l.name(syntax, name), args);
}

/** A lambda or a method shares the object at hand with its caller. Handing that over has the call followed. */
function selfArgument(at: Syntax, l: Lowerer): Arg {
  return l.entry(at, l.name(at, "this"), "<self>");
}

/**
 * A class or a module. Those inside it come after it at the top level, since Ruby finds them by their own names.
 * The calls in its body, such as `has_many`, are its annotations.
 */
function lowerClass(syntax: Syntax, l: Lowerer, outer: string[] = []): Node[] {
  const path = [...outer, ...l.text(field(syntax, "name")).split("::").filter(Boolean)];
  const items = parts(field(syntax, "body"));
  const calls = items.flatMap((it) => {
    if (it.type === "identifier") return VISIBILITY.test(l.text(it)) ? [] : l.call(l.name(it));
    return it.type === "call" && !field(it, "receiver") ? l.one(it) : [];
  });
  const included = calls.flatMap((it) =>
    it.kind === "call" && it.callee.kind === "name" && /^(include|prepend)$/.test(it.callee.name)
      ? it.args.map(({ value }) => value)
      : []
  );
  const parent = parts(field(syntax, "superclass"))[0];
  const node = l.class(syntax, {
    name: path.at(-1),
    namespace: path.slice(0, -1).join("::") || undefined,
    modifiers: [syntax.type],
    annotations: calls,
    bases: [...parent ? [l.one(parent.type === "element_reference" ? parts(parent)[0] : parent)] : [], ...included],
    members: () => [...lowerMembers(l, items), lowerClassBody(syntax, l, items)],
  });
  return [
    l.declare(node),
    ...items.filter(({ type }) => type === "class" || type === "module").flatMap((it) => lowerClass(it, l, path)),
  ];
}

/** The statements of a body, as a method that an adapter can run. A module's has a span, so a trigger in it runs it too. */
function lowerClassBody(syntax: Syntax, l: Lowerer, items: Syntax[]): Node {
  const body = () => items.filter(({ type }) => !DEFINITION.test(type)).flatMap((item) => l.statements(item));
  return l.function(syntax, { name: "<body>", modifiers: ["static"], body, ...syntax.type === "class" && { end: 0 } });
}

function lowerMembers(l: Lowerer, items: Syntax[], modifiers: string[] = []): Node[] {
  return items.flatMap((item): Node | Node[] => {
    if (item.type === "identifier" && /^(private|protected)$/.test(l.text(item))) modifiers = [...modifiers, "private"];
    if (item.type === "singleton_class") return lowerMembers(l, parts(field(item, "body")), ["static"]);
    if (item.type === "call" && !field(item, "receiver") && !field(item, "block")) return definedBy(l, item, modifiers);
    if (item.type === "call" && /^(included|prepended)$/.test(l.text(field(item, "method")))) {
      return lowerMembers(l, parts(field(field(item, "block"), "body")).filter(({ type }) => DEFINITION.test(type)));
    }
    // A concern's `class_methods` block does what `class << self` does.
    if (item.type === "call" && l.text(field(item, "method")) === "class_methods") {
      return lowerMembers(l, parts(field(field(item, "block"), "body")), ["static"]);
    }
    if (item.type.endsWith("method")) return lowerFunction(item, l, item.type === "method" ? modifiers : ["static"]);
    if (item.type !== "assignment") return [];
    return l.bind(item, l.text(field(item, "left")).replace(/^self\./, ""), l.of(item, "right"), {
      modifiers: ["static"],
    });
  });
}

/** The methods that `attr_reader :name` and `private def name` define. */
function definedBy(l: Lowerer, call: Syntax, modifiers: string[]): Node[] {
  const [macro, args] = [l.text(field(call, "method")), field(call, "arguments")];
  if (!/^attr_(reader|accessor)$/.test(macro)) {
    const isPrivate = /^(private|protected)$/.test(macro);
    return lowerMembers(
      l,
      partsOfKind(args, "method", "singleton_method"),
      isPrivate ? [...modifiers, "private"] : modifiers,
    );
  }
  return partsOfKind(args, "simple_symbol").map((symbol) => {
    const name = l.text(symbol).slice(1);
    const body = () => [l.member(l.name(symbol, "this"), `@${name}`)];
    return l.function(symbol, { name, modifiers: [...modifiers, "getter"], yieldsLast: true, body });
  });
}

/** `rescue Refused => error` and `in Order => order` give a variable a type. */
function lowerClause(syntax: Syntax, l: Lowerer): Node {
  const pattern = field(syntax, "pattern");
  const name = pattern?.type === "as_pattern" ? field(pattern, "name") : parts(field(syntax, "variable"))[0];
  const types = l.each(pattern ? pattern.childrenForFieldName("value") : parts(field(syntax, "exceptions")));
  const type = types.length > 1 ? l.op(syntax, "union", ...types) : types[0];
  const variable = name ? [l.bind(name, l.text(name), l.unknown(name), { type })] : [];
  return l.perhaps(syntax, [...variable, ...l.statements(field(syntax, "body"))]);
}

function lowerString(syntax: Syntax, l: Lowerer): Node {
  const pieces = partsOfKind(syntax, "string_content", "heredoc_content", "escape_sequence", "interpolation");
  return l.template(syntax, pieces.map((it) => it.type === "interpolation" ? l.inner(it) : unescape(l.text(it))));
}

/** A here-document's text comes after the line that starts it. */
function lowerHeredoc(syntax: Syntax, l: Lowerer): Node {
  const start = l.source.indexOf("\n", syntax.endIndex) + 1;
  const length = l.source.slice(start).search(new RegExp(`^[ \\t]*${l.text(syntax).replace(/\W/g, "")}$`, "m"));
  return length < 0 ? l.unknown(syntax) : l.literal(syntax, l.source.slice(start, start + length));
}

function lowerAssignment(syntax: Syntax, l: Lowerer): Node {
  const left = field(syntax, "left")!;
  const operator = l.text(field(syntax, "operator"));
  const value = operator ? l.binary(syntax, operator, l.one(left), l.of(syntax, "right")) : l.of(syntax, "right");
  return /^(identifier|constant)$/.test(left.type) ? l.bind(left, l.text(left), value) : l.assign(l.one(left), value);
}

function lowerIf(syntax: Syntax, l: Lowerer): Node {
  const test = l.of(syntax, "condition");
  const then = l.statements(field(syntax, "consequence") ?? field(syntax, "body"));
  return l.branch(
    syntax,
    syntax.type.startsWith("unless") ? l.op(syntax, "not", test) : test,
    then,
    l.statements(field(syntax, "alternative")),
  );
}

/** With the flag `x`, spaces and comments are no part of a pattern. */
function lowerRegex(syntax: Syntax, l: Lowerer): Node {
  const pattern = lowerString(syntax, l);
  const isSpaced = /\W[a-z]{0,4}x[a-z]{0,4}$/.test(l.text(syntax).slice(-10));
  const compact = isSpaced && pattern.kind === "literal" && String(pattern.value).replace(/\s#.*|\s/g, "");
  return l.call(l.name(syntax, "RegExp"), [compact ? l.literal(syntax, compact) : pattern]);
}

const RULES = rules<RubyLowerer>({
  "identifier": (it, l) => isBareCall(it, l) ? l.call(l.name(it), [selfArgument(it, l)]) : l.name(it),
  "constant": (it, l) => l.name(it),
  "self": (it, l) => l.name(it, "this"),
  "instance_variable": (it, l) => l.member(l.name(it, "this"), it),
  "scope_resolution": (it, l) => l.import(it, pathOf(it, l)),
  "string bare_string bare_symbol delimited_symbol": lowerString,
  "heredoc_beginning": lowerHeredoc,
  "simple_symbol hash_key_symbol": (it, l) => (
    { kind: "literal", line: it.line, value: l.text(it).replace(/^:/, ""), isSymbol: true }
  ),
  "regex": lowerRegex,
  "integer float": (it, l) => l.numberOrOctal(it),
  "true false": (it, l) => l.literal(it, it.type === "true"),
  "nil": (it, l) => l.literal(it, null),
  "array string_array symbol_array right_assignment_list": (it, l) => l.list(it, argumentsOf(l, it)),
  "range": (it, l) => rangeOf(it, l, l.of(it, "begin"), l.of(it, "end"), l.text(field(it, "operator")) === "..."),
  "hash": (it, l) => l.record(it, argumentsOf(l, it)),
  "element_reference": (it, l) => l.index(l.inner(it), l.one(parts(it)[1])),
  "call": lowerCall,
  "lambda": (it, l) =>
    l.function(it, {
      params: lowerParameters(l, field(it, "parameters")),
      yieldsLast: true,
      body: () => l.statements(field(field(it, "body"), "body")),
    }),
  "binary": (it, l) => {
    const [operator, left, right] = [l.text(field(it, "operator")), l.of(it, "left"), l.of(it, "right")];
    return operator === "<<" ? l.call(l.member(left, "push"), [right]) : l.binary(it, operator, left, right);
  },
  "unary": (it, l) => l.source[it.startIndex] === "!" ? l.op(it, "not", l.inner(it)) : l.negated(it, l.inner(it)),
  "assignment operator_assignment": lowerAssignment,
  "pattern argument_list block_argument": (it, l) => l.inner(it),

  "class module": (it, l) => lowerClass(it, l),
  "method": (it, l) => l.declare(lowerFunction(it, l)),
  "body_statement block_body then else do begin ensure parenthesized_statements ERROR": (it, l) => l.block(it),
  "heredoc_body": () => [],
  "rescue in_clause": lowerClause,
  "if elsif unless if_modifier unless_modifier conditional": lowerIf,
  "case": (it, l) =>
    l.cases(
      it,
      l.optional(field(it, "value")),
      partsOfKind(it, "when", "else").map((arm) => (
        {
          tests: l.each(arm.childrenForFieldName("pattern")),
          body: l.statements(arm.type === "else" ? arm : field(arm, "body")),
        }
      )),
    ),
  "for": (it, l) =>
    l.loop(it, l.text(field(it, "pattern")), l.inner(field(it, "value") ?? it), l.statements(field(it, "body"))),
  "while until": (it, l) => l.repeated(it),
  "return next": (it, l) => l.return(it, l.optional(parts(it)[0])),
});
