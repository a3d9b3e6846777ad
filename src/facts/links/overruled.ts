// An address or a stub may be left over. What the deployment gives, and what the requests reach, overrule it.
import { hasInCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { serviceKey } from "../../projects/containers/owners.ts";
import { spellings } from "../endpoints/grpc_uses.ts";
import { declaredServices } from "../endpoints/protobuf.ts";
import { isThisMachine, parseAddress } from "./address.ts";
import type { GivenValue } from "./given_values.ts";
import type { LinkSources } from "./link_input.ts";
import type { AddressBook, OutgoingCall } from "./match_calls.ts";

const VARIABLE_NAME = /\b[A-Z][A-Z\d]{0,40}_\w{1,80}/g;

/** Makes a function that leaves out the calls which are overruled. */
export function overruling(
  sources: LinkSources,
  values: GivenValue[],
  book: AddressBook,
): (calls: OutgoingCall[]) => OutgoingCall[] {
  const { tree, findings, services } = sources;
  const answered = findings.calls.filter(({ reaches }) => reaches);
  const byHost = groupBy(answered, ({ sentAt, project, host }) => `${services.ofFile(sentAt.file, project)} ${host}`);
  const places = new Set(answered.flatMap(({ evidence }) => evidence.map(({ file, line }) => `${line}:${file}`)));
  const byFile = groupBy(findings.calls, ({ sentAt }) => sentAt.file);
  const deployed = groupBy(values, ({ service }) => service);

  /** A default for this machine is stale where the deployment or the requests say that another service is meant. */
  function isStale({ from, address, evidence: [at] }: OutgoingCall): boolean {
    const owner = address && isThisMachine(address) ? book.ownerAt(address).project : undefined;
    if (!owner) return false;
    const sent = byHost.get(`${from} ${address!.host}:${address!.port}`) ?? [];
    if (sent.length > 0) return sent.every(({ reaches }) => reaches !== owner);
    const given = deployed.get(from) ?? [];
    const line = tree.text(at!.file, { quietly: true })?.split("\n", at!.line).at(-1) ?? "";
    const ownKeys = given.filter((it) => it.at.file === at!.file && it.at.line === at!.line).map(({ key }) => key);
    const words = new Set([...ownKeys, ...line.match(VARIABLE_NAME) ?? []].map(serviceKey));
    const meant = given.filter(({ key }) => words.has(serviceKey(key))).flatMap(({ value }) => {
      const other = parseAddress(value);
      return other && !isThisMachine(other) ? book.ownerAt(other).project ?? [] : [];
    });
    return meant.length > 0 && !meant.includes(owner);
  }

  function isAnswered({ evidence, outsideName }: OutgoingCall): boolean {
    const { file, line } = evidence[0]!;
    if (places.has(`${line}:${file}`)) return true;
    const namesHost = /^[^$].*\./.test(outsideName ?? "");
    return !namesHost && (byFile.get(file)?.every(({ reaches }) => reaches) ?? false);
  }

  return (calls) =>
    calls.filter((call) => !isStale(call) && !isIdleStub(call, sources))
      .map((call) => isAnswered(call) ? { ...call, outsideName: undefined } : call);
}

/** A stub is idle where no code of its project so much as names one of the service's RPCs. */
function isIdleStub({ rpc, evidence: [at] }: OutgoingCall, { tree, map, quick }: LinkSources): boolean {
  const rpcs = rpc && !quick ? tree.once(declaredServices).get(rpc.toLowerCase()) : undefined;
  if (!rpcs) return false;
  const named = new RegExp(`[.>:"'](?:${rpcs.flatMap(spellings).join("|")})(?:Async)?\\b`);
  return !tree.filesBelow(map.projectOf(at!.file)).some((file) =>
    isCode(file) && file.language !== "Protocol Buffers" && hasInCode(tree, file.path, named)
  );
}
