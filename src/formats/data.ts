/** Thrown by a parser for text that it cannot read. */
export class FormatError extends Error {
  constructor(message: string, readonly line = 1) {
    super(message);
  }
}

/** Runs a recursive parser, and turns an overflow of the stack into a `FormatError`. */
export function withinDepth<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof RangeError ? new FormatError("The nesting is too deep to read") : error;
  }
}

/**
 * A value from a JSON, YAML, TOML or properties file, with its line. Scalars stay text, so `1.10` is not `1.1`.
 * No accessor fails on a wrong shape: it gives nothing, and a reader needs no checks.
 */
export class Data {
  /** What a missing key gives. */
  static readonly NONE: Data = new Data(undefined, 1);

  constructor(readonly value: string | Data[] | Map<string, Data> | null | undefined, readonly line: number) {}

  get exists(): boolean {
    return this.value !== undefined;
  }

  /** The scalar as text; undefined for a list, a map or null. */
  get text(): string | undefined {
    return typeof this.value === "string" ? this.value : undefined;
  }

  /** A list's items. A lone scalar counts as a list of one. */
  get items(): Data[] {
    return Array.isArray(this.value) ? this.value : typeof this.value === "string" ? [this] : [];
  }

  /** The scalars among `items`. */
  get texts(): string[] {
    return this.items.flatMap((item) => item.text ?? []);
  }

  /** A map's entries, in the file's order. The line of each value is that of its key. */
  get entries(): [string, Data][] {
    return this.value instanceof Map ? [...this.value] : [];
  }

  get(...keys: string[]): Data {
    return keys.reduce<Data>((data, key) => (data.value instanceof Map && data.value.get(key)) || Data.NONE, this);
  }
}
