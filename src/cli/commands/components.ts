import { InputError } from "../../inventory/input_error.ts";
import type { ExitStatus, Invocation } from "../command.ts";

/** PLACEHOLDER */
export function run(_invocation: Invocation): Promise<ExitStatus> {
  throw new InputError("components is not available yet.");
}
