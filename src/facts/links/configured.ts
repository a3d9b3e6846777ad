// What services call by the addresses that settings files and deployments give to them.
import { baseName } from "../../folder/paths.ts";
import { hasInCode } from "../../folder/tree/code_text.ts";
import { isCode } from "../../folder/tree/roles.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { FileEntry } from "../../inventory/types.ts";
import { deployments } from "../../projects/containers/deployments.ts";
import { storeIn } from "../../projects/containers/image_reference.ts";
import { parsePort } from "../../projects/containers/variables.ts";
import { type Address, isThisMachine, parseAddress } from "./address.ts";
import type { GivenValue } from "./given_values.ts";
import type { LinkSources } from "./link_input.ts";
import type { OutgoingCall } from "./match_calls.ts";
import { isCalledKey, isReadByFramework } from "./not_called.ts";

const NAMES_A_HOST =
  /(host|hostname|addr|address|server|service|endpoint|target|upstream|ur[il]|service.?id|app.?id)s?(\.\d+)?$/i;
const ENV_EXAMPLE = /env[.-](example|sample|template|dist|defaults?)$/;

/** A call that a key's value shows. */
type Candidate = OutgoingCall & { key: string };

export function configuredCalls(sources: LinkSources, values: GivenValue[]): OutgoingCall[] {
  const { findings, services } = sources;
  const serving = new Set(findings.endpoints.map((it) => services.ofFile(it.evidence.at(-1)!.file, it.project)));
  const candidates = [...groupBy(values, ({ service }) => service)].flatMap(([from, given]) => {
    const ports = new Map(
      given.filter(({ key }) => /port$/i.test(key)).map((it) => [placeOf(it), parsePort(it.value)]),
    );
    return given.flatMap((it) =>
      addressesIn(it, ports).filter((address) => isCalledKey(it.key, address, serving.has(from)))
        .map((address): Candidate => ({ key: it.key, from, address, evidence: [it.at] }))
    );
  });
  const bySource = groupBy(candidates, ({ key, evidence: [at] }) => `${at!.file}:${at!.line} ${key}`);
  const reads = variableReaders(sources);
  return [...[...bySource.values()].flatMap((same) => ofReaders(same, reads, sources)), ...startedFirst(sources)];
}

/** The same for the keys of a host and of its port. */
function placeOf({ key, at }: GivenValue): string {
  return `${at.file} ${key.toLowerCase().replace(/[._-]?(host(name)?|addr(ess)?|url|port)$/, "")}`;
}

function addressesIn(given: GivenValue, ports: Map<string, number | undefined>): Address[] {
  const { key, value } = given;
  if (!value.includes(":") && !NAMES_A_HOST.test(key)) return [];
  return value.split(",").flatMap((part) => parseAddress(part) ?? []).flatMap((address) => {
    // A lone `HOST` and `PORT` are where the service itself listens.
    const isOwn = /^((server|app|http|grpc)[._])?(host|address)$/i.test(key);
    const port = address.port ?? (isOwn ? undefined : ports.get(placeOf(given)));
    return isThisMachine(address) && !port ? [] : { ...address, port };
  });
}

/**
 * A value that several services are given is called by those that name its key. Where none does, a framework may read it
 * for all; else a variable shows only the stores of those that are deployed with it.
 */
function ofReaders(
  same: Candidate[],
  reads: (service: string, name: string) => boolean,
  { map }: LinkSources,
): OutgoingCall[] {
  const [{ key, from: first }, { file }] = [same[0]!, same[0]!.evidence[0]!];
  // An example says nothing of the projects below its own.
  const given = ENV_EXAMPLE.test(file) ? same.filter(({ from }) => from === map.projectOf(file)) : same;
  if (given.length === same.length && same.every(({ from }) => from === first)) return same;
  const read = same.filter(({ from }) => reads(from, key));
  if (read.length > 0) return read;
  if (isReadByFramework(key) || ENV_EXAMPLE.test(file)) return given;
  return key.includes(".") ? [] : given.map((call) => ({ ...call, isOnlyForStores: true }));
}

/** Tells whether a service's code or settings name a variable, in any of the spellings that frameworks bind it to. */
function variableReaders({ tree, services }: LinkSources): (service: string, name: string) => boolean {
  let files: Map<string, FileEntry[]> | undefined;
  const canRead = (file: FileEntry) =>
    isCode(file) || /^(application|bootstrap)|\.config\.|\.(prisma|conf|template)$/.test(baseName(file.path));
  return (service, name) => {
    files ??= groupBy(tree.files.filter(canRead), ({ path }) => services.ofFile(path));
    const words = name.match(/[a-z\d]+/gi) ?? [];
    const spelling = new RegExp(`\\b${words.join("[._:-]{0,2}")}\\b`, words.length > 1 ? "i" : "");
    return (files.get(service) ?? []).some(({ path }) => hasInCode(tree, path, spelling));
  };
}

/** A service uses the stores that compose starts before it. Of other services, that order proves no call. */
function startedFirst({ tree, map }: LinkSources): OutgoingCall[] {
  const all = deployments(tree, map);
  const stores = new Set(all.flatMap(({ image, hosts }) => storeIn(image) ? hosts : []));
  return all.flatMap(({ project, technology, dependsOn }) =>
    project && !technology
      ? dependsOn.filter(({ name }) => stores.has(name))
        .map(({ name, at }) => ({ from: project, address: { host: name }, isOnlyForStores: true, evidence: [at] }))
      : []
  );
}
