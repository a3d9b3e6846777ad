// A caller that has the address of a gateway, and not that of the service behind it, goes through the gateway.
import { baseName } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Link } from "../../inventory/types.ts";

/** Such a service often has its routes in code. */
const NAMED_AS_GATEWAY = /gateway|apigw|bff|proxy/i;

/** The links that answered calls give, without those that skip a gateway. `routed` are among the `addressed`. */
export function notBehindGateways(answered: Link[], addressed: Link[], routed: Link[], projects: Set<string>): Link[] {
  const calls = addressed.filter(({ kind }) => kind === "calls");
  const routing = new Set(routed.map(({ from }) => from));
  const known = new Set(
    [...calls, ...answered.filter(({ to }) => routing.has(to))].map(({ from, to }) => `${from}\0${to}`),
  );
  const passedOn = groupBy(
    [...routed, ...calls.filter(({ from }) => NAMED_AS_GATEWAY.test(baseName(from)))],
    (it) => it.to,
  );
  const gatewaysTo = (service: string) => [...new Set(passedOn.get(service)?.map(({ from }) => from))];
  const calledBy = groupBy(calls, ({ from }) => from);
  const answering = new Set(answered.map(({ to }) => to));
  const isBlind = (it: string) =>
    NAMED_AS_GATEWAY.test(baseName(it)) && !calledBy.get(it)?.some(({ to }) => answering.has(to));
  return answered.flatMap((link): Link | [] => {
    const { from, to, via } = link;
    const gateways = gatewaysTo(to).flatMap((it) => [it, ...gatewaysTo(it)]);
    if (known.has(`${from}\0${to}`) || via[0] === "grpc") return link;
    if (gateways.some((it) => known.has(`${from}\0${it}`))) return [];
    // Where a gateway's routes are kept outside the tree, what its callers ask for shows them.
    const blind = calledBy.get(from)?.find((it) => projects.has(it.to) && it.to !== to && isBlind(it.to));
    return blind ? { ...link, from: blind.to, uncertain: ["assumed"] } : link;
  });
}
