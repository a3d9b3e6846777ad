// What services call by the addresses that settings files and deployments give to them.
import { groupBy } from "../../inventory/group_by.ts";
import { deployments } from "../../projects/containers/deployments.ts";
import { storeIn } from "../../projects/containers/image_reference.ts";
import { parsePort } from "../../projects/containers/variables.ts";
import { type Address, isThisMachine, parseAddress } from "./address.ts";
import type { GivenValue } from "./given_values.ts";
import type { LinkSources } from "./link_input.ts";
import type { OutgoingCall } from "./match_calls.ts";
import { Mentions } from "./mentions.ts";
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
  const mentions = new Mentions(sources);
  const isForBrowsers = ({ from, key, address }: Candidate) =>
    (services.areSeveral || sources.isSaved) && address!.scheme?.startsWith("http") && mayBeInside(address!) &&
    mentions.noneCalls(from, key);
  const read = [...bySource.values()].flatMap((same) => ofReaders(same, mentions, sources));
  return [...read.filter((call) => !isForBrowsers(call)), ...startedFirst(sources)];
}

/** An outside host gives no link, so its readers need no search. */
function mayBeInside(address: Address): boolean {
  return isThisMachine(address) || !address.host.includes(".") || address.host.includes(".svc");
}

/** The same for the keys of a host and of its port. */
function placeOf({ key, at }: GivenValue): string {
  return `${at.file} ${key.toLowerCase().replace(/[._-]?(host(name)?|addr(ess)?|url|port)$/, "")}`;
}

function addressesIn(given: GivenValue, ports: Map<string, number | undefined>): Address[] {
  const { key, value } = given;
  if (!value.includes(":") && !NAMES_A_HOST.test(key)) return [];
  // A host that is left open before a fixed port is the machine that publishes the port.
  const parts = value.replace(/\/\/\$\{\w{1,100}\}(?=:\d)/, "//localhost").split(",");
  return parts.flatMap((part) => parseAddress(part) ?? []).flatMap((address) => {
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
function ofReaders(same: Candidate[], mentions: Mentions, { map }: LinkSources): Candidate[] {
  const [{ key, from: first }, { file }] = [same[0]!, same[0]!.evidence[0]!];
  // An example says nothing of the projects below its own.
  const given = ENV_EXAMPLE.test(file) ? same.filter(({ from }) => from === map.projectOf(file)) : same;
  const isForOneService = given.length === same.length && same.every(({ from }) => from === first);
  if (isForOneService) return same;
  const read = same.filter(({ from }) => mentions.any(from, key));
  if (read.length > 0) return read;
  if (isReadByFramework(key) || ENV_EXAMPLE.test(file)) return given;
  return key.includes(".") ? [] : given.map((call) => ({ ...call, isOnlyForStores: true }));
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
