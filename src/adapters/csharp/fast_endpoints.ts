import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import { type Check, type Guard, nameOfGuard } from "../../code/adapter/contract.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { joinText, mapText, type Text } from "../../code/ir/text.ts";
import { accessAnnotations, capitalized, perVerb, typeName, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { once } from "../shared/remembered.ts";
import { VERB_ATTRIBUTES, verbOfAttribute } from "./controllers.ts";
import { contractOf, parametersOf, requestParameter } from "./fast_endpoints_inputs.ts";
import { type HostOption, optionsFor } from "./hosts.ts";
import { security } from "./security.ts";

const GUARDS = "AllowAnonymous Roles Policies Permissions PermissionsAll Claims ClaimsAll Scopes AuthSchemes";
const BASES = ["Endpoint", "EndpointWithoutRequest", "EndpointWithMapper", "EndpointWithMapping"];
/** The bases that are spelled as a chain, such as `Ep.Req<A>.NoRes`. */
const BUILT_BASES = ["Req.Res", "Req.NoRes", "NoReq.Res", "NoReq.NoRes"].flatMap((it) => [`Ep.${it}`, `Ep.${it}.Map`]);
const MAX_GROUP_DEPTH = 6;

/** What `Configure` says about an endpoint, or a group's constructor about its members. */
interface Definition {
  verbs: string[];
  paths: Text[];
  guards: Guard[];
  /** Whether a condition decides if it needs credentials. */
  mayBeOpen?: boolean;
  call?: Call;
  group?: Declaration;
  version?: string;
  prefix?: Operand;
}

const newDefinition = (): Definition => ({ verbs: [], paths: [], guards: [] });

function setRoutes(self: Definition, call: Call): void {
  self.paths = call.positional.filter(({ kind }) => kind !== "function").flatMap(({ texts }) => texts);
  self.call = call;
}

const definition: Api<Definition> = {
  types: [...BASES, ...BUILT_BASES],
  create: newDefinition,
  methods: {
    ...perVerb((verb) => (self, call) => {
      // With a callback, `Options` configures the endpoint instead.
      if (call.at(0).kind === "function") return;
      self.verbs = [verb];
      setRoutes(self, call);
    }, capitalized),
    Verbs: (self, call, cx) => void (self.verbs = verbsIn(cx.value(call.positional))),
    Routes: setRoutes,
    Group: (self, call) => void (self.group = call.typeArgs[0]?.declaration),
    ...each("Version EndpointVersion", (self: Definition, call: Call) => void (self.version = call.at(0).word)),
    RoutePrefixOverride: (self, call) => void (self.prefix = call.at(0)),
    ...each(GUARDS, (self: Definition, call: Call) => {
      if (call.name === "AllowAnonymous" && call.isConditional) self.mayBeOpen = true;
      else self.guards.push(call.ownLabel);
    }),
  },
};

/** An assignment in the callback of `UseFastEndpoints`. */
const option: Api<HostOption & { name: string; value: Operand }> = {
  create: (cx) => ({ name: "", value: cx.value(), file: "" }),
  methods: {},
};

function optionOf(name: string, type: Declaration, cx: Context): Operand | undefined {
  const given = cx.statesOf(option).filter((it) => it.name === `${name}=`);
  return optionsFor(type.site.file, given, cx)[0]?.value;
}

/** Puts an endpoint below its group, and below the groups that hold that one. */
function applyGroups(self: Definition, cx: Context): void {
  for (let group = self.group, depth = 0; group && depth < MAX_GROUP_DEPTH; depth++) {
    const call = group.member("constructor")?.reads("Configure").find(({ args }) => args)?.args;
    self.paths = self.paths.map((path) => joinText(call?.at(0).texts[0] ?? [{}], "/", path));
    call?.at(1).invoke([cx.handle(definition, self)]);
    group = group.base("SubGroup")?.typeArgs[0]?.declaration;
  }
}

function definitionOf(type: Declaration): Definition {
  const marked = type.annotation(...VERB_ATTRIBUTES);
  const self = newDefinition();
  if (marked) {
    self.verbs = [verbOfAttribute(marked)];
    self.paths = marked.positional.flatMap(({ texts }) => texts);
    self.guards = accessAnnotations(type);
    self.group = type.annotation("Group")?.value.typeArgs[0]?.declaration;
    return self;
  }
  type.member("Configure")?.value.invoke();
  return type.instance.states(definition)[0] ?? self;
}

/** Whether the configurator of all endpoints opens some. */
const opensSome = once((cx) =>
  cx.programIn(".").valuesOf("Configurator").some(({ declaration }) => declaration?.uses("AllowAnonymous"))
);

/** An endpoint is protected unless it says otherwise, which it may for some of its verbs. */
function checksOf({ guards, mayBeOpen }: Definition, verb: string, cx: Context): Check[] {
  const opening = guards.find((it) => nameOfGuard(it) === "AllowAnonymous");
  const isForOthers = typeof opening === "string" && opening.includes("(") && !opening.includes(verb);
  if (opening && !isForOthers) return [];
  return [{
    verdict: isForOthers || mayBeOpen || opensSome(cx) ? "unknown" : "requires",
    by: "the default of FastEndpoints",
  }];
}

function addEndpoint(type: Declaration, cx: Context): void {
  const self = definitionOf(type);
  if (self.paths.length === 0) {
    // The framework makes no endpoint of a generic base.
    if (type.typeParameters.length > 0) return;
    return cx.gap("computed routes", `The route of the endpoint ${type.name} is not known`, type.site);
  }
  applyGroups(self, cx);
  const number = self.version ?? optionOf("DefaultVersion", type, cx)?.word ?? "0";
  const version = number === "0" ? "" : `${optionOf("Prefix", type, cx)?.word ?? "v"}${number}`;
  const isPrepended = optionOf("PrependToRoute", type, cx)?.flag;
  const prefixes = (self.prefix ?? optionOf("RoutePrefix", type, cx))?.texts;
  const handler = type.member("HandleAsync") ?? type.member("ExecuteAsync");
  const request = requestParameter(handler)?.type;
  const hasBody = self.verbs.some((verb) => /^P/.test(verb));
  cx.routes.add(cx.routes.router(BRACES, { isApp: true, site: type.site, ...prefixes && { prefixes } }), {
    verbs: self.verbs,
    paths: self.paths.map((path) => isPrepended ? joinText(version, "/", path) : joinText(path, "/", version))
      .map((path) => mapText(path, (piece) => piece.replaceAll("{@", "{"))),
    site: self.call?.site ?? type.site,
    handler: handler ?? type,
    description: type.doc,
    guards: self.guards,
    checks: (cx, { method }) => checksOf(self, method, cx),
    ...contractOf(type, handler),
    inputs: (names) => ({
      parameters: parametersOf(handler, names, hasBody),
      body: hasBody && request ? typeName(request) : undefined,
    }),
  });
}

export const fastEndpoints: Adapter = {
  name: "FastEndpoints",
  docs: "https://fast-endpoints.com/docs/get-started",
  finds: ["endpoints"],
  packages: /^FastEndpoints$/,
  imports: /\busing FastEndpoints\b/,
  triggers: /\.(?:Use|Map)FastEndpoints\(\s{0,40}[\w(]|\.Endpoints\.RoutePrefix = |\.Versioning\.\w{1,20} = /,
  apis: [definition],
  rules: [
    rule(/./, "UseFastEndpoints MapFastEndpoints", (call, cx) => void call.at(0).invoke([cx.library("FastEndpoints")])),
    rule(
      /^FastEndpoints\./,
      "RoutePrefix= Prefix= PrependToRoute= DefaultVersion=",
      (call, cx) => cx.handle(option, { name: call.name, value: call.at(0), file: cx.file }),
    ),
  ],
  security,
  scan(program, cx) {
    const built = program.classesUsing("Ep").filter(({ bases }) => bases.some(({ path }) => path.includes("Ep")));
    const heirs = built.length > 0 ? program.classesExtending(...built.map(({ name }) => name)) : [];
    for (const type of new Set([...program.classesExtending(...BASES), ...built, ...heirs])) {
      if (!type.has("abstract") && !type.annotation("DontRegister")) addEndpoint(type, cx);
    }
  },
};
