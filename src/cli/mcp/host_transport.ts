// https://modelcontextprotocol.io/specification/latest/basic/transports#stdio
// The SDK's own transport needs Node's `process` and `Buffer`, which the binary's runtime lacks.
import type { Host } from "../../hosts/host.ts";
import { type JSONRPCMessage, parseJSONRPCMessage, type Transport } from "./sdk.ts";

// https://www.jsonrpc.org/specification#error_object
const [PARSE_ERROR, INVALID_REQUEST] = [-32700, -32600];

/** One message a line, on the host's standard input and output. */
export class HostTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #unanswered = new Map<unknown, () => void>();

  constructor(private readonly host: Host) {}

  async start(): Promise<void> {}

  send(message: JSONRPCMessage): Promise<void> {
    this.host.stdout.write(`${JSON.stringify(message)}\n`);
    if ("id" in message) this.#unanswered.get(message.id)?.();
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve(this.onclose?.());
  }

  /** Reads until the input ends. Each request is answered before the next is read. */
  async serve(): Promise<void> {
    const decoder = new TextDecoder();
    let rest = "";
    for await (const chunk of this.host.stdin.chunks()) {
      const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
      rest = lines.pop()!;
      for (const line of lines) await this.#receive(line);
    }
    await this.#receive(rest);
  }

  async #receive(line: string): Promise<void> {
    if (line.trim() === "") return;
    let value: { id?: unknown } | null;
    try {
      value = JSON.parse(line);
    } catch {
      return this.#refuse(PARSE_ERROR);
    }
    const message = messageIn(value);
    if (!message) return this.#refuse(INVALID_REQUEST, value?.id);
    // A subscription is answered only when it ends.
    if (!("id" in message && "method" in message) || message.method === "subscriptions/listen") {
      return this.onmessage?.(message);
    }
    await new Promise<void>((answered) => {
      this.#unanswered.set(message.id, answered);
      this.onmessage?.(message);
    });
    this.#unanswered.delete(message.id);
  }

  /** A client waits for the answer that has its request's ID, so the ID is given back wherever it can be read. */
  #refuse(code: number, given?: unknown): void {
    const id = typeof given === "string" || typeof given === "number" ? given : null;
    const error = { code, message: "The line is not a JSON-RPC message" };
    this.host.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, error })}\n`);
  }
}

function messageIn(value: unknown): JSONRPCMessage | undefined {
  try {
    return parseJSONRPCMessage(value);
  } catch {
    return undefined;
  }
}
