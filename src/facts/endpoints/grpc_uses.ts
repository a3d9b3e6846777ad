// https://grpc.io/docs/languages/. The generators of all languages name things after the service, so a service's
// name is enough to find who registers it and who calls it. Generated code need not be there, and is never parsed.
import { type BindNode, type CallNode, type FunctionNode, lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import { type Block, enclosing } from "../../code/symbols/block.ts";
import { constantOf } from "../../code/symbols/constants.ts";
import { spotsNear } from "../../code/symbols/hinted_spots.ts";
import { EVERYWHERE, type Spot, visit } from "../../code/symbols/spots.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { camelCase, snakeCase } from "../../formats/inflection.ts";
import { memoized } from "../../inventory/memoized.ts";
import type { RpcMethod, ServiceUse } from "../findings.ts";
import type { Rpc, Services } from "./protobuf.ts";

/** Matched against the shapes that `shapeOf` gives. The first group that matches is the service's name. */
const SHAPES: [role: ServiceUse["role"], shape: RegExp][] = [
  ["server", /\bRegister(\w{1,100})Server\(/], // Go
  ["server", /connect\.New(\w{1,100})Handler\(/], // Connect for Go
  ["server", /\badd_(\w{1,100})Servicer_to_server\(/], // Python
  ["server", /^extends (?:\w{1,100}\.){0,12}(\w{1,100}?)(?:(?:Coroutine)?ImplBase|Grpc\.AsyncService)$/], // Java and Kotlin
  ["server", /^extends (?:\w{1,100}\.){0,12}(\w{1,100})\.\1Base$/], // C#
  ["server", /^extends (?:\w{1,100}\.){0,12}(\w{1,100})\.Service$/], // Ruby
  ["server", /\baddService\((?:\w{1,100}\.){0,12}?(\w{1,100}?)(?:\.service|Service|Definition)[,)]/], // grpc-js
  ["server", /\.add\((?:\w{1,100}\.){0,12}?(\w{1,100})Definition,/], // nice-grpc
  ["server", /\.service\((?:\w{1,100}\.){0,12}?(\w{1,100}),/], // Connect for Node.js
  ["server", /\bGrpc(?:Stream)?(?:Method|Call)\((\w{1,100})|\b(\w{1,100})ControllerMethods\(/], // NestJS
  ["server", /\b(\w{1,100})Server\.(?:new|with_interceptor|from_arc)\(/], // Rust
  // gRPC-Gateway and Kratos serve a service's HTTP rules. Their functions are often handed to a helper.
  ["gateway", /\bRegister(\w{1,100}?)(?:Handler(?:Server|Client|FromEndpoint)?|HTTPServer)$/],
  ["client", /\bNew(\w{1,100})Client\(/], // Go
  ["client", /\b(\w{1,100})Grpc\.new\w{0,20}Stub\(/], // Java
  ["client", /\b(\w{1,100}?)(?:Blocking|Coroutine|Future)?Stub$/], // Python, Java and Kotlin
  ["client", /\b(\w{1,100})\.\1Client$|AddGrpcClient<(?:\w{1,100}\.){0,12}?(\w{1,100})Client>/], // C#
  ["client", /\b(\w{1,100}?)(?:Client)?\(.{0,200}[cC]redentials/], // grpc-js
  ["client", /\bcreate(?:Promise|Callback)?Client\((?:\w{1,100}\.){0,12}?(\w{1,100}),/], // Connect for JavaScript
  ["client", /\.getService(?:<[\w.]{0,200}>)?\((\w{1,100})/], // NestJS
  ["client", /\b(\w{1,100})Client\.(?:connect|new|with_interceptor)\(/], // Rust
  ["client", /\b(\w{1,100})\.Stub\.new\(/], // Ruby
];
/** Only beside the code that Twirp generates, as any constructor may be named so. */
const TWIRP: typeof SHAPES = [
  ["server", /\bNew(\w{1,100})Server\(/],
  ["client", /\bNew(\w{1,100})(?:Protobuf|JSON)Client\(/],
];
/** What generators put after a service's name, and the calls that take that name alone. */
const SUFFIX =
  /Server|(?:Protobuf|JSON)Client|Servicer|Handler|HTTPServer|Client|Grpc|\w{0,9}(?:Stub|Base)|Definition|Controller|::S/
    .source;
const TAKES_SERVICE = /addService\(|\.service\(|@Grpc|create\w{0,8}Client\(|\.getService\b|[cC]redentials/.source;
/** These take the service's name as a string. */
const TAKES_NAME = /^(Grpc(Stream)?(Method|Call)|getService)$/;
const DEFINES = /^func \([^()]{0,200}\) |\b(?:def|fn|fun|function|void|async) |\boverride [\w<>. ]{1,80} /.source;
const MAX_ARGUMENTS = 4;
const MAX_CHAIN = 8;
const MAX_SHAPE_LENGTH = 400;

/** How the languages spell the method that answers an RPC. */
export function spellings({ name }: Rpc): string[] {
  return [name, camelCase(name), snakeCase(name)];
}

/** Makes a function that gives a file's uses of the services. `code` is where their methods may be. */
export function serviceUseFinder(s: Symbols, code: string[], services: Services): (file: string) => ServiceUse[] {
  const names = [...services.keys()].join("|").replaceAll(".", "\\.");
  const shapes = s.sources.files.some((file) => file.endsWith(".twirp.go")) ? [...SHAPES, ...TWIRP] : SHAPES;
  const anyName = new RegExp(names, "i");
  const hint = new RegExp(`(?:${names})(?:${SUFFIX})|${TAKES_SERVICE}`, "gi");
  const methodsIn = memoized((project) =>
    memoized((service) => {
      const files = code.filter((file) => s.sources.projectOf(file) === project);
      return methodsNamed(s, files, services.get(service)!.flatMap(spellings));
    })
  );
  return (file) => {
    const text = s.sources.text(file);
    if (!anyName.test(text) || text.search(hint) < 0) return [];
    const spots = spotsNear(s, file, withRenamed(hint, s.top(file), anyName));
    let imports: string[] | undefined;
    return spots.flatMap((spot) =>
      usesAt(s, spot, shapes).filter(({ service }) => services.has(service)).map(({ role, service }) => ({
        role,
        service,
        at: { file, line: spot.node.line },
        imports: imports ??= importsAmong(spots),
        methods: role === "client" ? [] : methodsIn(s.sources.projectOf(file))(service),
      }))
    );
  };
}

/** Adds to a hint the other names that a file's imports give to generated things. */
function withRenamed(hint: RegExp, top: Block, generated: RegExp): RegExp {
  const renamed = top.statements().flatMap((node) =>
    isImport(node) && /^\w+$/.test(node.name) && generated.test(lastName(node.value)) ? `\\b${node.name}\\b` : []
  );
  return new RegExp([hint.source, ...renamed].join("|"), hint.flags);
}

/** Whether a statement gives a name to something of another module. */
function isImport(node: Node): node is BindNode & { value: Node } {
  const startsAt = (value: Node): Node => value.kind === "member" ? startsAt(value.of) : value;
  const start = node.kind === "bind" && node.value && startsAt(node.value);
  return !!start && (start.kind === "import" || (start.kind === "name" && node.hoisted === true));
}

function usesAt(s: Symbols, spot: Spot, shapes: typeof SHAPES): Pick<ServiceUse, "role" | "service">[] {
  const shape = shapeOf(s, spot)?.slice(0, MAX_SHAPE_LENGTH);
  if (!shape) return [];
  return shapes.flatMap(([role, pattern]) => {
    const name = pattern.exec(shape)?.slice(1).find(Boolean);
    return name ? { role, service: name.toLowerCase() } : [];
  });
}

/** `extends a.B` for a base, `a.b<T>(c.d,e)` for a call, and `a.b` for any other use of a name that is no import. */
function shapeOf(s: Symbols, { node, block, parent }: Spot): string | undefined {
  const outer = parent?.node;
  if (outer?.kind === "class" && outer.bases.includes(node)) return `extends ${chainOf(node, block)}`;
  if (node.kind === "call") return shapeOfCall(s, node, block);
  const isImported = outer?.kind === "bind" && outer.value === node && !block.parent;
  const isName = node.kind === "name" || node.kind === "member" || node.kind === "import";
  return isName && !isImported ? chainOf(node, block) : undefined;
}

function shapeOfCall(s: Symbols, { callee, args }: CallNode, block: Block): string {
  const chain = chainOf(callee, block);
  const [type] = "typeArgs" in callee ? callee.typeArgs ?? [] : [];
  const head = type && !/\.new$/.test(chain) ? `${chain}<${chainOf(type, block)}>` : chain;
  if (!TAKES_NAME.test(chain.slice(chain.lastIndexOf(".") + 1))) {
    return `${head}(${args.slice(0, MAX_ARGUMENTS).map(({ value }) => chainOf(value, block))})`;
  }
  // Without a name, NestJS takes that of the class.
  return `${head}(${(args[0] ? constantOf(s, args[0].value, block) : enclosing(block, "class")?.name) ?? ""})`;
}

/** The end of a chain of names, with what the file imports in the place of the first. */
function chainOf(node: Node, block: Block): string {
  const [first = "", ...rest] = namePath(node);
  let top = block;
  while (top.parent) top = top.parent;
  const declared = top.declared.get(first)?.[0];
  const value = declared?.kind === "variable" && isImport(declared.node) ? declared.node.value : undefined;
  const imported = value && lastName(value) !== "default" ? namePath(value) : [first];
  return [...imported, ...rest].filter(Boolean).slice(-MAX_CHAIN).map((name) => name.replace(/\W/g, "_")).join(".");
}

/** A loader of proto files is given their paths as strings. */
function importsAmong(spots: Spot[]): string[] {
  const paths = spots.map(({ node }) => node.kind === "literal" ? lastName(node) : namePath(node).join("/"));
  return [...new Set(paths)].filter((path) => /[./]/.test(path) && !/\s/.test(path)).map((it) =>
    it.replaceAll(".", "/")
  );
}

function methodsNamed(s: Symbols, files: string[], names: string[]): RpcMethod[] {
  const hint = new RegExp(`(?:${DEFINES})(?:${names.join("|").replaceAll(".", "\\.")})(?:Handler)? ?\\(`, "gm");
  return files.flatMap((file) =>
    spotsNear(s, file, hint).flatMap(({ node, block }) => {
      if (node.kind !== "function" || !node.body) return [];
      const name = [node.name, node.name.replace(/Handler$/, "")].find((it) => names.includes(it));
      return name ? { name, types: typeNamesOf(node, block), at: { file, line: node.line } } : [];
    })
  );
}

function typeNamesOf({ params, type }: FunctionNode, block: Block): string[] {
  const names: string[] = [];
  const types = [...params.map((it) => it.type), type].filter((it) => it !== undefined);
  visit(types, block, EVERYWHERE, ({ node }) => names.push(lastName(node)));
  return names;
}
