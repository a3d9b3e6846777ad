// A caller that has the address of a gateway, and not that of the service behind it, goes through the gateway.
import { baseName } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Link } from "../../inventory/types.ts";

/** Such a service often has its routes in code. */
const NAMED_AS_GATEWAY = /gateway|apigw|bff|proxy/i;

/** The links that answered calls give, without those that skip a gateway. `routed` are among the `addressed`. */
export function notBehindGateways(answered: Link[], addressed: Link[], routed: Link[]): Link[] {
  const calls = addressed.filter(({ kind }) => kind === "calls");
  const known = new Set(calls.map(({ from, to }) => `${from}\0${to}`));
  const passedOn = groupBy(
    [...routed, ...calls.filter(({ from }) => NAMED_AS_GATEWAY.test(baseName(from)))],
    (it) => it.to,
  );
  const gatewaysTo = (service: string) => [...new Set(passedOn.get(service)?.map(({ from }) => from))];
  return answered.filter(({ from, to, via }) => {
    if (known.has(`${from}\0${to}`) || via[0] === "grpc") return true;
    const gateways = gatewaysTo(to).flatMap((it) => [it, ...gatewaysTo(it)]);
    return gateways.includes(from) || !gateways.some((it) => known.has(`${from}\0${it}`));
  });
}
