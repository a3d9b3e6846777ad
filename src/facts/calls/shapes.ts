// What a request looks like whatever library or wrapper sends it.
import type { Sender } from "../../code/adapter/clients.ts";
import { type CallNode, lastName, namePath, type Node } from "../../code/ir/nodes.ts";

const VERB = "get|post|put|patch|delete|head|options";
const TYPE_ARGUMENTS = "(?:<[^()]{0,400}>)?";
const AS_JSON = "(?:JSON|Json|_json)?";
const CLIENT_WORD =
  "[hH]ttp|[aA]pi|API|[cC]lient|[aA]xios|[rR]equests?|[fF]etch(?:er)?|[aA]gent|[bB]ackend|[rR]est|[aA]jax";
/** The start of an argument that has a slash in its text, or is named like an address. */
const LIKE_ADDRESS =
  `\\s{0,80}(?:[$f@]?["'\`][^"'\`\\s]{0,200}/|[\\w.$]{1,60}\\(["'\`]/|[\\w.$()'"]{1,80} ?[+.] ?["'\`]|[&$]?[\\w.]{0,60}(?:[uU]r[il]|UR[IL]|[eE]ndpoint|ENDPOINT)|\\{\\s{0,80}url:)`;

/** Text that each shape has. */
export const SHAPE_HINT = new RegExp(
  [
    `(?:${CLIENT_WORD})\\w{0,12}(?:\\(\\)|\\))?\\s{0,80}(?:\\.|->)\\$?(?:${VERB}|del|request)${AS_JSON}${TYPE_ARGUMENTS}\\(`,
    `(?:\\.|->)\\$?(?:${VERB}|${VERB.toUpperCase()}|(?:Get|Post|Put|Patch|Delete)(?:Async)?)${AS_JSON}${TYPE_ARGUMENTS}\\(${LIKE_ADDRESS}`,
    `(?:[fF]etch|[rR]equest|[aA]pi|API|[hH]ttp|[aA]jax|baseQuery|\\b(?:${VERB}|${VERB.toUpperCase()}|del))\\w{0,20}${TYPE_ARGUMENTS}\\(\\s{0,80}(?:["'\`]/|\`\\$\\{[\\w.]{1,60}\\}/|["'\`]api/)`,
    `(?:[fF]etch|[rR]equest|[aA]pi|[hH]ttp|[aA]jax)\\w{0,20}${TYPE_ARGUMENTS}\\(\\s{0,80}\\{\\s{0,80}url:`,
    `\\(\\s{0,80}["'\`]/[^"'\`\\s]{0,200}["'\`],\\s{0,80}["'](?:${VERB}|${VERB.toUpperCase()})["']`,
    `(?<![\\w.$])(?:${VERB}|del)${TYPE_ARGUMENTS}\\((?:path|url|endpoint)[,)]`,
    `\\bmethod["']?(?::| =>| ?=) ?["'](?:${VERB}|${VERB.toUpperCase()})["']`,
    `(?:["'](?:${VERB.toUpperCase()})["']|Method(?:\\.|::)?(?:GET|POST|PUT|PATCH|DELETE|Get|Post|Put|Patch|Delete)|\\(:(?:${VERB})),${LIKE_ADDRESS}`,
  ].join("|"),
  "g",
);

const VERB_CALL = new RegExp(`^\\$?(${VERB}|del)(Async|Json|JSON|_json)?$`, "i");
const CLIENT_NAME = new RegExp(`(?:${CLIENT_WORD})(?:[sS]ervice|[iI]nstance|[cC]lient|Provider|V\\d)?$`);
const SENDS =
  /baseQuery|fetch|request|api|http|ajax|invoke|client|instance|axios|^(do|send|call|exec|execute|query)$|serialize/i;
/** What routes, guards, mocks, caches and parses is shaped much the same. */
const SENDS_NOTHING =
  /rout|match|regist|handle|mock|nock|stub|expect|cache|cookie|header|param|storage|redis|mapping|permi|secur|^(app|server|mux|group|fastify|cy|page|log\w*|(url|uri)s?|map|form(Data)?)$|error|exception|ur[il]$|path$/i;
/** The first parameter of a callback, if it has one, unlike that of a route's or a mock's handler. */
const TAKES_ANSWER = /^(res|resp|response|result|data|json|err|error|)$/;
const ADDRESS_KEYS = "url path endpoint uri resource_path";

/** A call that is shaped like a request. */
export interface Shape {
  sender: Sender;
  /** Whether its names say so too. */
  isNamedLikeClient: boolean;
}

/** `isVerb` says whether an argument is an HTTP verb. */
export function shapeOf(call: CallNode, isVerb: (node: Node) => boolean): Shape | undefined {
  const [name = "", receiver = ""] = namePath(call.callee).reverse();
  const { args } = call;
  if (args.length === 0 || SENDS_NOTHING.test(receiver) || SENDS_NOTHING.test(name)) return undefined;
  const shape = (address: string, method: string | undefined, isNamedLikeClient: boolean) => (
    { sender: { names: name, address, method }, isNamedLikeClient }
  );
  const isClient = CLIENT_NAME.test(receiver) || CLIENT_NAME.test(choiceIn(call.callee));
  if (VERB_CALL.test(name)) {
    const hasHandler = args.slice(1).some(({ value }) =>
      value.kind === "function" && !TAKES_ANSWER.test(value.params[0]?.name ?? "")
    );
    const first = args.length > 1 && /^(ctx|context)/.test(namePath(args[0]!.value)[0] ?? "") ? 1 : 0;
    return hasHandler ? undefined : shape(`url path 0.url 0.path ${first}`, undefined, isClient);
  }
  const isSending = SENDS.test(name) || (isClient && /^use(Query|Mutation)$/.test(name));
  const described = args.findIndex(({ value }) =>
    value.kind === "record" && describesRequest(value.entries, isSending)
  );
  const keysAt = (prefix: string) => ADDRESS_KEYS.split(" ").map((key) => prefix + key).join(" ");
  if (described >= 0) return shape(keysAt(`${described}.`), `${described}.method`, isSending);
  if (!isSending) return undefined;
  if (describesRequest(args, true)) return shape(keysAt(""), "method", true);
  const verb = args.slice(0, 4).findIndex(({ value }) => isVerb(value));
  if (verb >= 0) {
    return shape(
      verb === 1 && !/ctx|context/i.test(namePath(args[0]!.value).join()) ? "0" : `${verb + 1}`,
      `${verb}`,
      true,
    );
  }
  return shape("0", "method 1.method", CLIENT_NAME.test(name));
}

/** The last name of `(options.client ?? client)`. */
function choiceIn(callee: Node): string {
  return callee.kind === "member" && callee.of.kind === "op" ? lastName(callee.of.operands.at(-1)) : "";
}

/** Many things have a `url`, so for a callee that is not named like a sender it takes a `method` too. */
function describesRequest(entries: CallNode["args"], isSending: boolean): boolean {
  const keys = entries.map(({ key }) => lastName(key));
  const has = (key: string) => keys.includes(key);
  const hasAddress = isSending
    ? has("url") || (has("method") && ADDRESS_KEYS.split(" ").some(has))
    : has("url") && has("method");
  return hasAddress && !keys.some((key) => /^(handler|responses|component)$/.test(key));
}

/** The verb in the name of a function or an annotation, such as `postForObject`, `HttpPut` or `apiDelete`. */
export function verbIn(name: string): string | undefined {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").toUpperCase().split(/[^A-Z]+/);
  return words.map((word) => word === "DEL" ? "DELETE" : word).find(isVerbName);
}

export function isVerbName(word: string): boolean {
  return /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/i.test(word);
}
