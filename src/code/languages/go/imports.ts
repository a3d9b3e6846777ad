// https://go.dev/ref/spec#Import_declarations

const NAMED_IMPORT = /^(?:import |[\t ]{1,8})(\w{1,80}) {1,40}"([\w./-]{1,200})"/gm;

/** The name that a package has by convention. */
export function usualName(path: string): string {
  return path.replace(/\/v\d+$|\.v\d+$|[.-]go$/, "").split("/").at(-1)!.replace(/^go-/, "");
}

export function renamedImports(head: string): Map<string, string> {
  const named = [...head.matchAll(NAMED_IMPORT)].map(([, local, path]): [string, string] => [local!, usualName(path!)]);
  return new Map(named.filter(([local, usual]) => local !== usual && !/^(_|return|case)$/.test(local)));
}
