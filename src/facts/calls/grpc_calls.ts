// The RPCs that code calls on its stubs.
import { type CallNode, lastName, namePath } from "../../code/ir/nodes.ts";
import { Values } from "../../code/strings/values.ts";
import { spotsAround } from "../../code/symbols/hinted_spots.ts";
import { typeOf } from "../../code/symbols/infer.ts";
import { offsetsOf, type Spot } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { typeLabel } from "../../code/symbols/types.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { spellings } from "../endpoints/grpc_uses.ts";
import type { Rpc, Services } from "../endpoints/protobuf.ts";
import type { FoundCall } from "../findings.ts";
import { originsOf, receiverOf } from "./receivers.ts";

/** Makes a function that gives a file's calls. `stubs` are the services, in lower case, of which each project has a client. */
export function rpcCallFinder(
  s: Symbols,
  tree: Tree,
  services: Services,
  stubs: Map<string, Set<string>>,
): (file: string) => FoundCall[] {
  const used = new Set([...stubs.values()].flatMap((it) => [...it]));
  const rpcs = [...used].flatMap((service) => [...new Map(services.get(service)?.map((it) => [it.name, it])).values()]);
  const named = rpcs.flatMap((rpc) =>
    [...new Set([...spellings(rpc), `${rpc.name}Async`])].map((name) => ({ name, rpc }))
  );
  const byName = groupBy(named, ({ name }) => name);
  const hint = new RegExp(`(?:\\.|->)\\s{0,80}(?:${[...byName.keys()].join("|") || "(?!)"})\\b`, "g");
  return (file) => {
    const project = s.sources.projectOf(file);
    return spotsAround(s, file, offsetsOf(hint, s.sources.text(file))).flatMap((spot) => {
      const { node } = spot;
      const candidates = node.kind === "call" && node.callee.kind === "member" ? byName.get(lastName(node)) : undefined;
      const rpc = candidates &&
        calledAt(s, tree, spot as Spot<CallNode>, candidates.map(({ rpc }) => rpc), stubs.get(project));
      const sentAt = { file, line: node.line };
      return rpc ? { method: "RPC", path: `${rpc.service}/${rpc.name}`, project, evidence: [sentAt], sentAt } : [];
    });
  };
}

function calledAt(
  s: Symbols,
  tree: Tree,
  { node, block }: Spot<CallNode>,
  rpcs: Rpc[],
  own = new Set<string>(),
): Rpc | undefined {
  const [values, call] = [new Values(s), { node, block }];
  const callee = values.functionOf(call);
  if (
    callee?.node.body && tree.file(callee.block.file)?.role === "source" &&
    !/grpc|pb|connect/i.test(callee.block.file.split("/").at(-1)!)
  ) return undefined;
  const receiver = receiverOf(call).node;
  const described = [...originsOf(values, call), typeLabel(typeOf(s, receiver, block)), ...namePath(receiver)].join(
    " ",
  );
  const letters = described.toLowerCase().replace(/[_.]/g, "");
  const isNamed = ({ service }: Rpc) =>
    new RegExp(
      `${service.toLowerCase().replace(/service$/, "")}(service|svc)?(grpc|blocking|future|coroutine)*(client|stub)`,
    ).test(letters);
  const [only, other] = rpcs.filter(({ service }) => own.has(service.toLowerCase()));
  const isStubLike = /client|stub|svc|service|rpc/i.test(described) && !/^(this|self|super)$/.test(lastName(receiver));
  return rpcs.find(isNamed) ?? (isStubLike && !other && !callee?.node.body ? only : undefined);
}
