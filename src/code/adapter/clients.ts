// How a library for requests is described. Names and places are lists with spaces between their items.

/** Some functions that send a request, or make one that is sent later. */
export interface Sender {
  names: string;
  /**
   * Where the address may be: `0` is a position, `url` a keyword, `0.url` an entry of an object, `0.url()` a call in a
   * block, `this` the receiver.
   */
  address: string;
  /**
   * Where the verb may be; `chain` is a call before or after this one. Without any, the function's name tells, as
   * `postForObject` does, else it is `GET`. A verb in upper case stands for itself.
   */
  method?: string;
  /** The keys under which one request is given a base address. */
  base?: string;
}

/** A library whose calls send requests. */
export interface Client {
  name: string;
  /** The library's own documentation, from which this is written. */
  docs: string;
  /** Text that a file has where it may use the library. Other files are read only for what is shaped like a request. */
  mention: RegExp;
  /** Tested against the callee's origin, then those of what its object was made from. Absent where the names suffice. */
  origin?: RegExp;
  senders: Sender[];
  /** The keys, and the methods of builders, that give a client its base address. */
  bases?: string;
  /** True where an address is sent as it is written, unless a base is seen. Others may have one from elsewhere. */
  isLiteral?: boolean;
  /** True where the address is the key of a cache, which need not be a path. */
  takesKeys?: boolean;
}

/** A library that makes a client of an annotated interface. */
export interface DeclaredClient {
  name: string;
  docs: string;
  mention: RegExp;
  /** The annotations of which the interface needs one, if any. */
  marks?: string;
  /** The arguments of a mark that give the address, and those that give a service's name. */
  url?: string;
  service?: string;
  /** The annotations of the interface that give a path, with the arguments that hold it. */
  prefixes?: Record<string, string>;
  /** Those of a method that make it a request. Their name or their `method` gives the verb. */
  requests: string;
  /** Where the path has an annotation of its own. */
  path?: string;
}

/** The clients of one language. */
export interface Clients {
  called: Client[];
  declared?: DeclaredClient[];
  /** Finds where a base address is set apart from the calls. Its group is the name of the member or the method. */
  configures?: RegExp;
}

export const VERBS = "get post put patch delete head options";
