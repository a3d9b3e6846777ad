import type { Address } from "../../inventory/types.ts";

export type { Address };

const URL_FORM =
  /(?:^|[\s,:=])([a-z][a-z\d+]{0,15}):\/\/\/?(?:[^/@\s]{0,256}@)?_?(?:[a-z]+\._)?([\w.-]{1,253})(?::(\d{1,5}))?/i;
const HOST_FORM = /^([a-z][\w.-]{0,252}|127\.0\.0\.1|0\.0\.0\.0)(?::(\d{1,5})(?:\/\S*)?|:\$\{?[\w.:-]{1,100}\}?)?$/i;
/** Also as a container, Docker's virtual machines and Android's emulator see it. */
const THIS_MACHINE =
  /^(localhost|127\.0\.0\.1|0\.0\.0\.0|host\.(docker|containers)\.internal|docker\.for\.\w+\.localhost|172\.17\.0\.1|192\.168\.99\.\d+|10\.0\.(75\.1|2\.2))$/;
/** Schemes after which `//` and a name give a file. */
const NO_NETWORK = /^(file|sqlite3?|unix|classpath)$/i;

/** Reads a URL, `host:port`, or a bare host. */
export function parseAddress(text: string): Address | undefined {
  const url = URL_FORM.exec(text);
  const [scheme, host, port] = url ? url.slice(1) : [undefined, ...HOST_FORM.exec(text.trim())?.slice(1) ?? []];
  if (!host || NO_NETWORK.test(scheme ?? "")) return undefined;
  return { scheme: scheme?.toLowerCase(), host: host.toLowerCase(), port: port ? Number(port) : undefined };
}

export function isThisMachine({ host }: Address): boolean {
  return THIS_MACHINE.test(host);
}

/** What a URL has after its host. */
export function pathOfUrl(url: string): string {
  return /^(?:[\w+]{1,15}:\/\/)?[^/]*([^?#]*)/.exec(url)![1]!;
}
