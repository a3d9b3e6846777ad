// https://doc.rust-lang.org/reference/macros-by-example.html#metavariables
// The code compiles, so a fragment need not be parsed: it reaches up to a token that may follow its kind.
import { IDENTIFIER, type Token } from "./tokens.ts";

/** The position after a fragment that starts at a position. Undefined where none does. */
type Reach = (tokens: Token[], start: number) => number | undefined;

const LITERAL = /^(b?r?#*"|b?'.+'$|\d|true$|false$)/;
const STARTS_EXPRESSION = /^([\w"'([{|&*!<-]|::|\.\.|$)/;
const STARTS_TYPE = /^([A-Za-z_([&*!<]|::|$)/;
const ENDS_WITH_SEMICOLON = /^(use|type|static|=)$/;

const single = (pattern: RegExp): Reach => (tokens, start) =>
  tokens[start] && pattern.test(tokens[start].text) ? start + 1 : undefined;

function upTo(follower: RegExp): Reach {
  return (tokens, start) => {
    let end = start;
    while (end < tokens.length && !follower.test(tokens[end]!.text)) end++;
    return end > start ? end : undefined;
  };
}

/** A comma between the arguments of `::<…>`, or the parameters of a closure, does not end it. */
const expression: Reach = (tokens, start) => {
  if (!STARTS_EXPRESSION.test(tokens[start]?.text ?? ",")) return undefined;
  let [end, angles, isInBars] = [start, 0, false];
  for (; end < tokens.length; end++) {
    const [{ text }, before] = [tokens[end]!, end > start ? tokens[end - 1]!.text : "move"];
    if (text === "<" && (angles > 0 || before === "::")) angles++;
    else if (text === ">" && angles > 0) angles--;
    else if (text === "|") isInBars = !isInBars && before === "move";
    else if (angles === 0 && !isInBars && /^([,;]|=>)$/.test(text)) break;
  }
  return end;
};

const type: Reach = (tokens, start) => {
  if (!STARTS_TYPE.test(tokens[start]?.text ?? ",")) return undefined;
  let [end, angles] = [start, 0];
  for (; end < tokens.length; end++) {
    const { text } = tokens[end]!;
    if (angles === 0 && /^([,;=|:>{]|=>|as|where)$/.test(text)) break;
    angles += text === "<" ? 1 : text === ">" ? -1 : 0;
  }
  return end > start ? end : undefined;
};

const item: Reach = (tokens, start) => {
  let needsSemicolon = false;
  for (let end = start; end < tokens.length; end++) {
    const { text } = tokens[end]!;
    if (text === ";" || (text === "{" && !needsSemicolon)) return end + 1;
    if (text === "<") end = (type(tokens, end) ?? end + 1) - 1;
    needsSemicolon ||= ENDS_WITH_SEMICOLON.test(text);
  }
};

const visibility: Reach = (tokens, start) => {
  if (tokens[start]?.text !== "pub") return start;
  const { text, inner } = tokens[start + 1] ?? {};
  return start + (text === "(" && /^(crate|self|super|in)$/.test(inner![0]?.text ?? "") ? 2 : 1);
};

export const FRAGMENTS = new Map<string, Reach>(Object.entries(
  {
    tt: single(/^/),
    ident: single(IDENTIFIER),
    lifetime: single(/^'\w+$/),
    block: single(/^\{$/),
    literal: (tokens, start) => single(LITERAL)(tokens, start + Number(tokens[start]?.text === "-")),
    expr: expression,
    expr_2021: expression,
    stmt: expression,
    ty: type,
    path: type,
    pat: upTo(/^([,=]|=>|if|in)$/),
    pat_param: upTo(/^([,=|]|=>|if|in)$/),
    meta: upTo(/^,$/),
    item,
    vis: visibility,
  } satisfies Record<string, Reach>,
));
