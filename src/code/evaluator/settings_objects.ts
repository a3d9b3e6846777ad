// A value that is read from an object of settings and cannot be worked out is still known to be a setting.
import { lastName, type Node } from "../ir/nodes.ts";
import type { Machine } from "./machine.ts";
import { isNull, type Value } from "./values.ts";

const SETTINGS = /^(\w*(config|configuration|settings|cfg|conf)|viper)$/i;
const READS_SETTING = /^get\w{0,40}(setting|config)$/i;
const NAMES_ACTION = /^(Get|Set|Put|Update|Create|Delete|List)[A-Z]/;
const MAX_DEPTH = 3;

/** The value of `config.a.b`, `config.get("a.b")` or `getSetting("a.b")`. If unknown, it bears that name. */
export function asSetting(m: Machine, node: Node, value: Value): Value {
  const isOpen = value.kind === "deferred" || isOutside(value);
  const setting = isOpen ? settingReadBy(node) : undefined;
  if (!setting) return value;
  const compute = (): Value => {
    const known = m.force(value);
    if (isOutside(known)) return { ...known, setting };
    // A function that looks a setting up may try several stores, and gives null where all lack it.
    const isLookedUp = READS_SETTING.test(lastName(node)) &&
      m.alternatives(known).every((it) => isNull(it) || isOutside(it));
    return isLookedUp ? { kind: "unknown", setting } : value;
  };
  return m.defer(compute, () => m.peek(value).kind !== "deferred", value.kind === "deferred" ? value.call : undefined);
}

function isOutside(value: Value): value is Extract<Value, { kind: "unknown" | "library" }> {
  return value.kind === "unknown" || value.kind === "library";
}

/** `Endpoint::GetTaskConfig` names an action, and holds no settings. */
function isSettings(node: Node): boolean {
  return SETTINGS.test(lastName(node)) && (node.kind === "call" || !NAMES_ACTION.test(lastName(node)));
}

/** The dotted key that an expression reads from an object of settings. */
function settingReadBy(node: Node, depth = 0): string | undefined {
  const path = node.kind === "call" ? node.callee : node;
  const given = node.kind === "call" ? node.args[0]?.value : undefined;
  if (given?.kind === "literal" && READS_SETTING.test(lastName(path))) return lastName(given);
  if (path.kind !== "member" || path.key.kind !== "literal" || depth > MAX_DEPTH) return undefined;
  const above = isSettings(path.of) ? "" : settingReadBy(path.of, depth + 1);
  if (above === undefined) return undefined;
  if (given && given.kind !== "literal") return undefined;
  const key = given ? lastName(given) : lastName(path).replace(/^[gG]et(?=[A-Z])/, "");
  // A getter without a key, as in `config.Port.GetString()`, reads what stands before it.
  const isGetter = node.kind === "call" && !given && /^(String|Int|Bool|[gG]et|[vV]alue)$/.test(key);
  return [above, isGetter ? "" : key].filter(Boolean).join(".");
}
