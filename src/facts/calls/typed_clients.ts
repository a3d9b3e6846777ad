// Clients whose chain of members spells the path: tRPC's and Hono's.
import { type CallNode, lastName, namePath } from "../../code/ir/nodes.ts";
import { spotsAround } from "../../code/symbols/hinted_spots.ts";
import { offsetsOf, type Spot } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import type { SpeltRequest } from "./spelt_request.ts";

// https://trpc.io/docs/client/react, https://trpc.io/docs/client/tanstack-react-query/usage
const QUERIES =
  "query useQuery useSuspenseQuery useInfiniteQuery useSuspenseInfiniteQuery usePrefetchQuery queryOptions infiniteQueryOptions " +
  "fetch fetchInfinite prefetch prefetchInfinite ensureData subscribe useSubscription subscriptionOptions createQuery";
const MUTATIONS = "mutate useMutation mutationOptions createMutation";
const PROCEDURE = new RegExp(`\\w\\s{0,80}\\.(?:${`${QUERIES} ${MUTATIONS}`.replaceAll(" ", "|")})\\(`, "g");
const TRPC_ROOT = /trpc|^\$?(api|client|utils|helpers)$|(Api|Client|Utils)$/i;
const MENTIONS_TRPC = /trpc|\b(?:api|client|utils)\.\w{1,60}\.\w/i;
// https://hono.dev/docs/guides/rpc
const HONO_CALL = /\.\$(?:get|post|put|patch|delete)\(/g;

/** `hasTrpc` says that some project of the tree depends on tRPC. */
export function typedRequests(s: Symbols, file: string, hasTrpc: boolean): SpeltRequest[] {
  const text = s.sources.text(file);
  const offsets = [
    ...hasTrpc && MENTIONS_TRPC.test(text) ? offsetsOf(PROCEDURE, text) : [],
    ...offsetsOf(HONO_CALL, text),
  ];
  return spotsAround(s, file, offsets.sort((a, b) => a - b)).flatMap((spot) => {
    if (spot.node.kind !== "call" || spot.node.callee.kind !== "member") return [];
    const found = (hasTrpc ? procedureAt(spot as Spot<CallNode>) : undefined) ?? routeAt(spot.node);
    if (!found) return [];
    const { path, ...rest } = found;
    const at = { file, line: spot.node.callee.of.line };
    return { ...rest, address: [{ text: path, at }], mayHaveBase: true, chain: [{ file, line: spot.node.line }] };
  });
}

type Found = Pick<SpeltRequest, "method" | "doubt"> & { path: string };

function procedureAt({ node }: Spot<CallNode>): Found | undefined {
  const [name, names] = [lastName(node), namePath(node).slice(0, -1)];
  const method = QUERIES.split(" ").includes(name) ? "GET" : MUTATIONS.split(" ").includes(name) ? "POST" : undefined;
  const root = names.findIndex((it) => TRPC_ROOT.test(it));
  const keys = names.slice(root + 1).filter((it, index) => index > 0 || it !== "client");
  if (!method || root < 0 || keys.length === 0) return undefined;
  const isSure = /trpc/i.test(names[root]!) || /^use|Options$/.test(name);
  return { method, path: `/${keys.join(".")}`, doubt: isSure ? undefined : "guess" };
}

function routeAt(call: CallNode): Found | undefined {
  const verb = /^\$(get|post|put|patch|delete)$/.exec(lastName(call))?.[1];
  const keys = namePath(call).slice(1, -1);
  // Nuxt's `$axios.$get("/path")` takes its path as an argument.
  const takesPath = call.args[0] !== undefined && /^(literal|op)$/.test(call.args[0].value.kind);
  if (!verb || keys.length === 0 || takesPath) return undefined;
  return { method: verb.toUpperCase(), path: `/${keys.join("/").replace(/(^|\/)index$/, "")}` };
}
