// What a client was made from, and which base address it was given there.
import { type CallNode, lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import { spell } from "../../code/strings/spell.ts";
import type { Spelling } from "../../code/strings/spelling.ts";
import { beside, type Value, type Values } from "../../code/strings/values.ts";
import { originOf } from "../../code/symbols/constants.ts";
import { resolve } from "../../code/symbols/resolve.ts";

const MAX_MAKERS = 12;
/** What these give is data, whose `get` is no client's. */
const READS_ANSWER = /^(json|text|read|parse|loads|getBody|ReadFromJsonAsync)$/;
/** Libraries whose objects are named like clients and take keys or paths, but send no request of the project's. */
export const OTHER_LIBRARY =
  /redis|memcache|sqlalchemy|prisma|mongo|elastic|etcd|consul|vault|firebase|aws|boto|ldap|zookeeper|curator|test|msw|^(Map|URLSearchParams|Headers|FormData)\b/i;

/** The calls and the constructions that an object comes from, the nearest first. */
function makersOf(values: Values, object: Value): Value[] {
  const makers: Value[] = [];
  const open = [object];
  for (let next; makers.length < MAX_MAKERS && (next = open.shift());) {
    for (const source of values.of(next).slice(0, MAX_MAKERS)) {
      const { node } = source;
      if (node.kind === "op" && node.op === "either") open.push(...node.operands.map((it) => beside(source, it)));
      if (node.kind !== "call" && node.kind !== "record") continue;
      if (makers.some((it) => it.node === node) || (node.kind === "call" && READS_ANSWER.test(lastName(node)))) {
        continue;
      }
      makers.push(source);
      const inner = node.kind === "record" ? node.of : node.callee.kind === "member" ? node.callee.of : undefined;
      if (inner) open.push(beside(source, inner));
    }
  }
  return makers;
}

/** The object that a call is made on. A function in a variable, such as an instance of Axios, is its own. */
export function receiverOf(call: Value<CallNode>): Value {
  const { callee } = call.node;
  return beside(call, callee.kind === "member" ? callee.of : callee);
}

/** The names by which a callee's library may be known. An object of unknown type goes by its own name. */
export function originsOf(values: Values, call: Value<CallNode>): string[] {
  const { s } = values;
  const { node: { callee }, block } = call;
  const originAt = (node: Node, where = block) => {
    const referent = resolve(s, node, where);
    return referent?.kind === "library" ? referent.origin : originOf(s, node, where);
  };
  const own = originAt(callee);
  const member = callee.kind === "member" ? `.${lastName(callee)}` : "";
  const made = makersOf(values, receiverOf(call)).flatMap(({ node, block }) => {
    if (node.kind === "record") return node.of ? originAt(node.of, block) ?? [] : [];
    const { callee, args: [first] } = node as CallNode;
    return originAt(lastName(callee) === "inject" && first ? first.value : callee, block)?.concat("()") ?? [];
  }).map((origin) => origin + member);
  const isUnknown = !own && !values.functionOf(call);
  return [...own ? [own] : [], ...made, ...isUnknown ? [namePath(callee).join(".").replace(/^this\./, "")] : []];
}

/** The base addresses that a client's makers give it under some keys or with some methods. */
export function basesOf(values: Values, client: Value, names: string[]): Spelling[] {
  const found = makersOf(values, client).flatMap((maker): Value[] => {
    const { node } = maker;
    if (node.kind !== "call") return names.flatMap((key) => values.entries(maker, key));
    const keyed = node.args.filter(({ key }) => names.includes(lastName(key))).map(({ value }) => beside(maker, value));
    const [first] = node.args.filter(({ key, value }) => !key && value.kind !== "function").map(({ value }) =>
      beside(maker, value)
    );
    if (keyed.length > 0 || !first) return keyed;
    const objects = values.of(first).filter(({ node }) => node.kind === "record");
    if (objects.length > 0) return objects.flatMap((it) => names.flatMap((key) => values.entries(it, key)));
    return names.includes(lastName(node)) ? [first] : [];
  });
  return found.flatMap((it) => spell(values, it));
}
