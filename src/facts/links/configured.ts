// Links from the addresses that settings files and deployments give to a project.
import { baseName } from "../../folder/paths.ts";
import { hasInCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { FileEntry, Link } from "../../inventory/types.ts";
import { deployments } from "../../projects/containers/deployments.ts";
import { storeIn } from "../../projects/containers/image_reference.ts";
import { type AddressBook, parseAddress } from "./addresses.ts";
import type { LinkInput } from "./find_links.ts";

/** An address under such a key is handed to a browser or compared, and not called. */
const NOT_CALLED =
  /callback|redirect|swagger|openapi|cors|origin|allowed|public(?!.*api)|audience|frontend|client(s?[._]|_?url|$)|site_?url|(app|web|ui)_?(url|host)|hostname|advertis|domain|applicationUrl|launchUrl|no_proxy/i;
const STILL_CALLED = /_addr$|eureka|feign|rest.?client|grpc.client|admin\.client/i;
const NAMES_A_HOST = /(host|addr|address|server|service|endpoint|target|service.?id)s?$/i;
const ENV_EXAMPLE = /env[.-](example|sample|template|dist|defaults?)$/;

/** A link that a key's value shows. */
interface Candidate {
  key: string;
  link: Link;
}

export function configuredLinks(input: LinkInput, book: AddressBook): Link[] {
  const { map, configuration } = input;
  const candidates = map.projects.flatMap(({ path }) =>
    [...configuration.settings(path), ...configuration.variables(path)]
      .filter(({ key, value }) => isCalled(key) && (value.includes(":") || NAMES_A_HOST.test(key)))
      .flatMap(({ key, value, at }) =>
        value.split(",").flatMap((part) => book.link(path, parseAddress(part), at)).map((link) => ({ key, link }))
      )
  );
  const bySource = groupBy(candidates, ({ key, link: { evidence: [at] } }) => `${at!.file}:${at!.line} ${key}`);
  const reads = variableReaders(input);
  return [...[...bySource.values()].flatMap((same) => ofReaders(same, reads, input)), ...startedFirst(input, book)];
}

function isCalled(key: string): boolean {
  return !NOT_CALLED.test(key) || STILL_CALLED.test(key);
}

/**
 * A value that several projects are given links those that name its key. Where none does, a framework reads it: a
 * variable for all that are deployed with it, a shared setting only for those that have the library, which is not known.
 */
function ofReaders(same: Candidate[], reads: (project: string, name: string) => boolean, { map }: LinkInput): Link[] {
  const links = same.map(({ link }) => link);
  const [{ key }, { file }] = [same[0]!, links[0]!.evidence[0]!];
  // An example says nothing of the projects below its own.
  const given = ENV_EXAMPLE.test(file) ? links.filter(({ from }) => from === map.projectOf(file)) : links;
  if (given.length === links.length && links.every(({ from }) => from === links[0]!.from)) return links;
  const read = links.filter(({ from }) => reads(from, key));
  if (read.length > 0) return read;
  return key.includes(".") && !STILL_CALLED.test(key) ? [] : given;
}

/** Tells whether a project's code or settings name a variable. */
function variableReaders({ tree, map }: LinkInput): (project: string, name: string) => boolean {
  let files: Map<string, FileEntry[]> | undefined;
  const canRead = (file: FileEntry) =>
    isCode(file) || /^(application|bootstrap)|\.config\.|\.prisma$/.test(baseName(file.path));
  return (project, name) => {
    files ??= groupBy(tree.files.filter(canRead), ({ path }) => map.projectOf(path));
    const word = new RegExp(`\\b${name.replace(/\W/g, ".")}\\b`);
    return (files.get(project) ?? []).some(({ path }) => hasInCode(tree, path, word));
  };
}

/** A service uses the stores that compose starts before it. Of other services, that order proves no call. */
function startedFirst({ tree, map }: LinkInput, book: AddressBook): Link[] {
  const all = deployments(tree, map);
  const stores = new Set(all.flatMap(({ image, hosts }) => storeIn(image) ? hosts : []));
  return all.flatMap(({ project, technology, dependsOn }) =>
    project && !technology
      ? dependsOn.filter(({ name }) => stores.has(name)).flatMap(({ name, at }) =>
        book.link(project, { host: name }, at)
      )
      : []
  ).filter(({ kind }) => kind === "uses");
}
