// What the code sends and touches. A quick scan does not load this module.
import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Clients } from "../../code/adapter/clients.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { readCalls } from "../calls/read_calls.ts";
import { readEffects } from "../effects/read_effects.ts";
import type { CodeInput } from "./read_language.ts";
import { withEmbedded } from "./with_embedded.ts";

export async function readBehaviour(
  s: Symbols,
  adapters: Adapter[],
  clients: Clients,
  input: CodeInput,
): Promise<void> {
  await withEmbedded(s, input.tree, (all) => readCalls(all, clients, input));
  readEffects(s, adapters.flatMap(({ effects }) => effects ?? []), input);
}
