// The requests of interfaces whose annotations a library turns into a client.
import type { DeclaredClient } from "../../code/adapter/clients.ts";
import { type CallNode, lastName, type Node } from "../../code/ir/nodes.ts";
import { joinedPaths, spell } from "../../code/strings/spell.ts";
import { isText, shown, type Spelling, withSettings } from "../../code/strings/spelling.ts";
import { Values } from "../../code/strings/values.ts";
import { type Block, blockOf } from "../../code/symbols/block.ts";
import { classesIn, type ClassSymbol, lineageOf, ownType } from "../../code/symbols/hierarchy.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import type { ConfiguredBases } from "./configured_bases.ts";
import type { SpeltRequest } from "./spelt_request.ts";
import { isVerbName, verbIn } from "./shapes.ts";

const PATH_ARGUMENTS = "value path url uri 0";

export function declaredRequests(
  s: Symbols,
  file: string,
  clients: DeclaredClient[],
  bases: ConfiguredBases,
): SpeltRequest[] {
  const mentioned = clients.filter(({ mention }) => mention.test(s.sources.text(file)));
  if (mentioned.length === 0) return [];
  return classesIn(s, file).flatMap((type) => {
    const own = mentioned.filter(({ marks }) => !marks || annotationAmong(type.node.annotations, marks));
    return own.map((client) => requestsOf(s, type, client, bases)).find((it) => it.length > 0) ?? [];
  });
}

function annotationAmong(annotations: Node[], names: string): Node | undefined {
  return annotations.find((it) => names.split(" ").includes(lastName(it)));
}

function argumentOf(annotation: Node | undefined, places: string | undefined): Node | undefined {
  const args = annotation?.kind === "call" ? annotation.args : [];
  const at = (place: string) => args.find(({ key }) => place === "0" ? !key : lastName(key) === place)?.value;
  return places?.split(" ").map(at).find(Boolean);
}

function spelt(s: Symbols, node: Node | undefined, block: Block): Spelling[] {
  const spellings = node ? spell(new Values(s), { node, block }) : [];
  return spellings.map((it) => it.flatMap((piece) => isText(piece) ? withSettings(piece.text, piece.at) : piece))
    .filter((it) => it.length > 0);
}

function requestsOf(s: Symbols, type: ClassSymbol, client: DeclaredClient, bases: ConfiguredBases): SpeltRequest[] {
  const place = { node: type.node, block: type.block };
  const own = baseOf(s, type, client);
  const base = own.length > 0 ? own : bases.of(blockOf(type));
  const prefixesOf = (holder: ClassSymbol) =>
    Object.entries(client.prefixes ?? {}).map(([name, places]) =>
      spelt(s, argumentOf(annotationAmong(holder.node.annotations, name), places), blockOf(holder))
    );
  // A marked interface often inherits its methods from one that it shares with the server.
  const holders = client.marks
    ? lineageOf(s, ownType(type)).flatMap(({ target }) => target.kind === "class" ? target : [])
    : [type];
  return holders.flatMap((holder) =>
    holder.node.members().flatMap((method) => {
      const annotation = method.kind === "function" && !method.body
        ? annotationAmong(method.annotations, client.requests)
        : undefined;
      if (method.kind !== "function" || !annotation) return [];
      const written = argumentOf(
        client.path ? annotationAmong(method.annotations, client.path) : annotation,
        PATH_ARGUMENTS,
      );
      const [verb, paths] = withoutVerb(spelt(s, written, blockOf(holder)));
      const prefixes = [...prefixesOf(type), ...holder === type ? [] : prefixesOf(holder)];
      const sentAt = { file: holder.block.file, line: method.line };
      const isWhole = paths.some((it) => /^\w+:\/\//.test(shown(it)));
      const addresses = isWhole ? paths : joinedPaths([base, ...prefixes, paths], place);
      const marked = { file: type.block.file, line: type.node.line };
      return addresses.map((address): SpeltRequest => ({
        method: verb ?? verbOf(annotation as CallNode),
        address: address.length > 0 ? address : [{ name: "" }],
        mayHaveBase: base.length === 0,
        // The client's own file counts where the server's module spells the path.
        chain: holder === type ? [sentAt] : [marked, sentAt],
        speltAt: holder === type ? { ...sentAt, line: annotation.line } : marked,
      }));
    })
  );
}

function baseOf(s: Symbols, type: ClassSymbol, { marks, url, service }: DeclaredClient): Spelling[] {
  const mark = marks ? annotationAmong(type.node.annotations, marks) : undefined;
  const at = { file: type.block.file, line: type.node.line };
  const names = spelt(s, argumentOf(mark, service), type.block).map((name): Spelling =>
    shown(name).includes("/") ? name : [{ text: "http://", at }, ...name]
  );
  const urls = spelt(s, argumentOf(mark, url), type.block).map(([first, ...rest]): Spelling => {
    // Where the address is not set, the service is found by its name.
    if (!isText(first)) return [{ ...first!, fallback: first!.fallback?.length ? first!.fallback : names[0] }, ...rest];
    return first.text.includes("//") ? [first, ...rest] : [{ text: "http://", at }, first, ...rest];
  });
  return urls.length > 0 ? urls : names;
}

/** Feign writes the verb and the path in one string. */
function withoutVerb(paths: Spelling[]): [verb: string | undefined, paths: Spelling[]] {
  const [first, ...rest] = paths[0] ?? [];
  const [, verb, path] = isText(first) && /^([A-Z]+)(?: +(\S*)|$)/.exec(first.text) || [];
  return verb && isVerbName(verb) ? [verb, [[{ ...first!, text: path ?? "" }, ...rest]]] : [undefined, paths];
}

function verbOf(annotation: CallNode): string {
  const given = argumentOf(annotation, "method");
  return verbIn(lastName(annotation)) ?? verbIn(lastName(given?.kind === "list" ? given.items[0]?.value : given)) ??
    "GET";
}
