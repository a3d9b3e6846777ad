import type { Spelling } from "../../code/strings/spelling.ts";
import { distinctEvidence, doubtList } from "../../inventory/merge_facts.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import type { FoundCall } from "../findings.ts";
import { isOwnWord, targetOf } from "./address.ts";

/** A request as its code spells it. */
export interface SpeltRequest {
  method: string;
  address: Spelling;
  /** Whether its client may put a base address, which was not seen, before a path. */
  mayHaveBase: boolean;
  /** The calls that lead to the client, the outermost first. */
  chain: Evidence[];
  /** Where the address's own pieces do not tell. */
  speltAt?: Evidence;
  /** `inferred` where names alone show a request; `guess` where only its shape does. */
  doubt?: "inferred" | "guess";
}

export function toCall(
  request: SpeltRequest,
  { map, configuration }: { map: ProjectMap; configuration: Configuration },
): FoundCall | undefined {
  const { method, address, chain, doubt } = request;
  const sentAt = chain[0]!;
  const project = map.projectOf(sentAt.file);
  const lookUp = (variable: string) =>
    (configuration.environment(project, variable) ?? configuration.setting(project, variable))?.value;
  const target = targetOf(address, lookUp, request.mayHaveBase);
  if (!target) return undefined;
  const words = address.filter(isOwnWord).map(({ at }) => at);
  const speltAt = request.speltAt ?? words.findLast(({ file }) => file === sentAt.file) ?? words.at(-1) ?? sentAt;
  return {
    method,
    ...target,
    project,
    uncertain: doubtList([...target.uncertain ?? [], ...doubt ? ["inferred" as const] : []]),
    evidence: distinctEvidence([speltAt, ...chain]),
    sentAt,
    isGuess: doubt === "guess" || undefined,
  };
}
