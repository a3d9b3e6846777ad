import { withoutCredentials } from "./credentials.ts";

/** Wrong usage or unreadable input. The message is one line, written for the user. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(message: string) {
    super(withoutCredentials(message));
  }
}
