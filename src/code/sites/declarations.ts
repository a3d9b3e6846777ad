// The shapes of declarations: mapping annotations, entities, listeners, and handlers that are known by their names.
import { type ClassNode, type FunctionNode, lastName, namePath, type Node } from "../ir/nodes.ts";
import type { Spot } from "../symbols/spots.ts";
import { isWrittenPath, leadingText, mayBeHandler, namesVerb, positionalOf, verbNamed } from "./calls.ts";
import type { RouteShape, Shape } from "./site.ts";

const MAPPING = /^(?:Http)?(Get|Post|Put|Patch|Delete)(?:Mapping|Exchange|Attribute)?$/i;
const ANY_MAPPING = /^(Route|RequestMapping|api_route|All|websocket|HttpTrigger)$/i;
const PATH_KEYS = ["path", "value", "uri", "url", "Route"];
const LISTENER =
  /^((Kafka|Rabbit|Jms|Sqs|Stream|Pulsar|Nats|RocketMQMessage)Listener|(Event|Message)Pattern|SubscribeMessage|Incoming|Outgoing)$/;
const ENTITY_MARK = /^(Entity|Table)$/;
const ENTITY_BASE =
  /^((models|db|Eloquent|Sequel)\.Model|ApplicationRecord|ActiveRecord\.Base|(db|me|mongoengine)\.Document)$/;
const ABSTRACT = /^(__abstract__|abstract|abstract_class|primary_abstract_class|proxy)$/;

/** The shape of an annotation, whose spot's parent is what it annotates. */
export function shapeOfAnnotation({ node }: Spot, subject: FunctionNode | ClassNode): Shape | undefined {
  const name = lastName(node);
  if (LISTENER.test(name)) return { form: "message", subject };
  const route = mappingOf(node, name);
  if (!route) return undefined;
  // On a class, a mapping is a prefix, unless the class's methods are named for verbs.
  if (subject.kind === "class") {
    const isResource = subject.members().some((it) =>
      it.kind === "function" && verbNamed(it.name) && it.annotations.length === 0
    );
    return isResource && name === "route" ? { form: "convention", what: "REST resources" } : undefined;
  }
  return { form: "route annotation", route, subject };
}

/** The verbs and the path of an annotation that maps requests. */
export function mappingOf(node: Node, name = lastName(node)): RouteShape | undefined {
  const call = node.kind === "call" ? node : undefined;
  const given = call ? positionalOf(call) : [];
  const keys = call?.args.map(({ key }) => lastName(key)) ?? [];
  // `path(get, path = "/users")`.
  const isDocumented = name === "path" && keys.includes("path");
  const verb = MAPPING.exec(name)?.[1]?.toUpperCase() ?? (isDocumented ? verbNamed(lastName(given[0])) : undefined);
  if (!verb && !ANY_MAPPING.test(name)) return undefined;
  const verbsFirst = name === "HttpTrigger" || isDocumented;
  const pathAt = keys.find((key) => PATH_KEYS.includes(key)) ?? (given[0] && !verbsFirst ? 0 : undefined);
  const text = pathAt === 0 ? leadingText(given[0]) : undefined;
  // A statement of SQL, or the dotted name of something that a test replaces.
  if (text && (/\s/.test(text) || (/^[a-z]/.test(name) && !isWrittenPath(given[0])))) return undefined;
  const verbsAt = keys.find((key) => /^(http_)?methods?$/.test(key)) ?? (name === "HttpTrigger" ? -1 : undefined);
  return { verbs: verb ? [verb] : name === "websocket" ? ["WS"] : [], verbsAt, pathAt, isTelling: true };
}

export function shapeOfClass(subject: ClassNode): Shape | undefined {
  const isMarked = subject.annotations.some((it) => ENTITY_MARK.test(lastName(it)));
  const hasBase = subject.bases.some((it) => ENTITY_BASE.test(namePath(it).slice(-2).join(".")));
  if (!isMarked && !hasBase && !subject.members().some((it) => it.kind === "bind" && it.name === "__tablename__")) {
    return undefined;
  }
  return {
    form: "entity",
    subject,
    dismissal: isAbstract(subject) ? "it is abstract, and has no table of its own" : undefined,
  };
}

function isAbstract(node: Node): boolean {
  if (node.kind === "class") return node.modifiers.includes("abstract") || node.members().some(isAbstract);
  if (node.kind === "function") return node.name === "<body>" && node.body!().some(isAbstract);
  return ABSTRACT.test(node.kind === "bind" ? node.name : lastName(node.kind === "assign" ? node.target : node));
}

/** The keys of a route's verb, path and handler. */
export const ENTRY_KEYS = [
  /^(http_?)?(methods?|verb)$/i,
  /^(path|url|route|pattern|uri)$/i,
  /^(handler(Func)?|action|controller)$/i,
];

/** An object with a verb, a path and a handler. */
export function shapeOfRecord({ entries }: Extract<Node, { kind: "record" }>): Shape | undefined {
  const [verb, path, handler] = ENTRY_KEYS.map((name) => entries.find(({ key }) => name.test(lastName(key)))?.value);
  return verb && handler && isWrittenPath(path) ? { form: "route entry" } : undefined;
}

/** A row of a table of routes, with these three in order. */
export function shapeOfRow({ items }: Extract<Node, { kind: "list" }>): Shape | undefined {
  const [verb, path, handler] = items.slice(0, 3).map(({ value }) => value);
  const isRoute = handler && isWrittenPath(path) && namesVerb(verb!) && mayBeHandler(handler);
  return isRoute ? { form: "route entry" } : undefined;
}

/** The folders in which a framework takes each file for a route. */
export const PAGES_API = /(^|\/)pages\/api\//;
const VERB_EXPORT = /^(GET|POST|PUT|PATCH|DELETE)$/;
const ROUTES = /(^|\/)routes\//;

/** An export that a framework finds by its name. */
export function shapeOfExport(
  { node, block }: Spot<Extract<Node, { kind: "assign" }>>,
  isPage: () => boolean,
): Shape | undefined {
  const [holder, name = ""] = namePath(node.target);
  if (holder !== "exports" || block.parent) return undefined;
  const declared = block.declared.get(lastName(node.value))?.at(-1);
  const given = declared?.kind === "variable"
    ? declared.node.value
    : declared?.kind === "function"
    ? declared.node
    : node.value;
  const isCallable = given?.kind === "function" || given?.kind === "call";
  const hasVerbs = given?.kind === "record" && given.entries.some(({ key }) => VERB_EXPORT.test(lastName(key)));
  const isHandler = (VERB_EXPORT.test(name) && isCallable) || (name === "default" && PAGES_API.test(block.file)) ||
    (ROUTES.test(block.file) && (/^(loader|action)$/.test(name) ? !isPage() : name.startsWith("handler") && hasVerbs));
  return isHandler ? { form: "convention", what: "handlers of a route by file name" } : undefined;
}
