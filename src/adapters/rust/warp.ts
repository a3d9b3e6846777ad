import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { joinText, mapText, type Text } from "../../code/ir/text.ts";
import type { Evidence } from "../../inventory/types.ts";
import { HTTP_VERBS } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { handledBy } from "./handlers.ts";
import { security } from "./security.ts";

const MAX_BRANCHES = 2000;
const PARAMETER: Text = ["/{parameter}"];

/** One way through a filter: what it asks of a request, and what answers it. */
interface Branch {
  path: Text;
  verb?: string;
  /** Where it last tests the path. */
  site?: Evidence;
  answer?: Omit<Route, "verbs" | "paths">;
  servesFiles?: boolean;
}

const OPEN: Branch[] = [{ path: [""] }];

/** A filter that is not known is taken to test neither the path nor the verb. */
function branchesOf(operand: Operand): Branch[] {
  const branches = operand.states(filter).flat();
  return branches.length > 0 ? branches : OPEN;
}

function testsRequest({ site, verb }: Branch): boolean {
  return site !== undefined || verb !== undefined;
}

/** Filters give their parameters no names. */
function numbered(path: Text): Text {
  let count = 0;
  return mapText(
    path,
    (piece) => piece.replace(/\{parameter\}/g, (first) => ++count > 1 ? `{parameter${count}}` : first),
  );
}

function both(first: Branch, second: Branch): Branch {
  return {
    path: joinText(first.path, second.path),
    verb: second.verb === "WS" ? "WS" : first.verb ?? second.verb,
    site: second.site ?? first.site,
    // A function behind a filter that tests neither the path nor the verb only extracts a value.
    answer: testsRequest(second) ? second.answer : testsRequest(first) ? first.answer : undefined,
    servesFiles: first.servesFiles || second.servesFiles,
  };
}

function combined(branches: Branch[], call: Call, cx: Context): Operand {
  if (branches.length > MAX_BRANCHES) cx.gap("unread routes", "This filter has too many branches", call.site);
  return cx.handle(filter, branches.slice(0, MAX_BRANCHES));
}

const filter: Api<Branch[]> = {
  create: () => OPEN,
  methods: {
    and(self, call, cx) {
      const others = branchesOf(call.at(0));
      return combined(self.flatMap((first) => others.map((second) => both(first, second))), call, cx);
    },
    or: (self, call, cx) => combined([...self, ...branchesOf(call.at(0))], call, cx),
    ...each("map then and_then", (self: Branch[], call: Call, cx: Context) => {
      const answer = { ...handledBy(call.at(0)), site: call.site };
      return cx.handle(filter, self.map((it) => ({ ...it, answer: it.answer ?? answer })));
    }),
  },
};

/** In `path!("users" / u32 / ..)`, a type stands for a parameter. */
function pathOfMacro(call: Call): Text {
  const given = call.at(0);
  const segments = given.call?.name === "/" ? given.call.positional : call.positional;
  return joinText(
    ...segments.map((it) => it.kind === "text" ? joinText("/", it.texts[0]!) : /^\w/.test(it.name) ? PARAMETER : ""),
  );
}

function making(names: string, branch: (call: Call) => Partial<Branch>) {
  const origin = names.endsWith("!") ? /./ : /^warp\.(filters\.)?(\w+\.)?\w+$/;
  return rule(origin, names, (call, cx) => cx.handle(filter, [{ path: [""], ...branch(call) }]));
}

/** What a server is given. */
const served: Api<{ branches: Branch[]; site: Evidence }> = {
  create: (cx) => ({ branches: [], site: { file: cx.file, line: 1 } }),
  methods: {},
};

function addAll(branches: Branch[], server: Evidence | undefined, cx: Context): void {
  for (const { path, verb = "ANY", site, answer, servesFiles } of branches) {
    if (!answer || servesFiles || (!site && verb === "ANY")) continue;
    const router = cx.routes.router(BRACES, { isApp: server !== undefined, site: server ?? answer.site });
    cx.routes.add(router, { ...answer, verbs: [verb], paths: [numbered(path)], site: site ?? answer.site });
  }
}

/** A filter that answers a path, and that no server was seen to get, may lack a prefix. */
function addRoutes(cx: Context): void {
  const servers = cx.statesOf(served);
  for (const { branches, site } of servers) addAll(branches, site, cx);
  const lineOf = ({ site }: Branch) => `${site?.file}:${site?.line}`;
  const seen = new Set(servers.flatMap(({ branches }) => branches).map(lineOf));
  const others = cx.statesOf(filter).flat().filter((it) => it.answer && it.site && it.verb && !seen.has(lineOf(it)));
  addAll([...new Map(others.map((it) => [`${lineOf(it)} ${it.verb}`, it])).values()], undefined, cx);
}

export const warp: Adapter = {
  name: "warp",
  docs: "https://docs.rs/warp/latest/warp/trait.Filter.html",
  finds: ["endpoints"],
  packages: /^warp$/,
  triggers: /\bwarp::(?:path\b|serv(?:e|ice)\(|(?:get|post|put|patch|delete)\(\))|\bpath!\(/,
  apis: [filter],
  security: { ...security, seesAll: false },
  rules: [
    making("any", () => ({})),
    making("path", (call) => ({ path: joinText("/", call.at(0).texts[0] ?? []), site: call.site })),
    making("path!", (call) => ({ path: pathOfMacro(call), site: call.site })),
    making("param", ({ site }) => ({ path: PARAMETER, site })),
    making("tail", ({ site }) => ({ path: ["/{wildcard}"], site })),
    making("end", ({ site }) => ({ site })),
    making(HTTP_VERBS.join(" ").toLowerCase(), ({ name }) => ({ verb: name.toUpperCase() })),
    making("ws", () => ({ verb: "WS" })),
    making("dir file", () => ({ servesFiles: true })),
    rule(
      /^warp\.\w+$/,
      "serve service",
      (call, cx) => cx.handle(served, { branches: branchesOf(call.at(0)), site: call.site }),
    ),
  ],
  scan: (_, cx) => addRoutes(cx),
};
