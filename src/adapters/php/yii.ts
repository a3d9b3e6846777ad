import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { joinPath } from "../../folder/paths.ts";
import { pascalCase, plural } from "../../formats/inflection.ts";
import type { Evidence } from "../../inventory/types.ts";
import { verbsIn } from "../shared/handlers.ts";
import { methodNamed } from "./callables.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";

const MAX_NESTING = 4;
const BY_NAME = "The actions that Yii serves by their names are not listed";

/** `<id:\d+>` is a parameter with its pattern. */
const SYNTAX: PathSyntax = { convert: (piece) => piece.replace(/<([\w.-]{1,80})(?::[^>]{0,200})?>/g, "{$1}") };

/** https://www.yiiframework.com/doc/guide/2.0/en/rest-routing */
const REST_PATTERNS: [pattern: string, action: string][] = [
  ["PUT,PATCH {id}", "update"],
  ["DELETE {id}", "delete"],
  ["GET,HEAD {id}", "view"],
  ["POST", "create"],
  ["GET,HEAD", "index"],
];

/** A pattern may start with its verbs. A target is `module/controller/action`. */
function addPattern(router: Router, pattern: string, target: string, site: Evidence, cx: Context): void {
  if (target.includes("<")) return cx.gap("unread routes", BY_NAME, site);
  const [, verbs = "", path = ""] = /^(?:([A-Z,]{3,60})(?: |$))?([^]*)/.exec(pattern)!;
  const [action = "", controller = ""] = target.split("/").toReversed().map(pascalCase);
  const handler = methodNamed(`${controller}Controller`, `action${action}`, site.file, cx) ?? target;
  cx.routes.add(router, {
    ...PHP_CONTRACT,
    verbs: verbsIn(cx.value(verbs), ["ANY"]),
    paths: [[path.trim()]],
    handler,
    site,
  });
}

/** The entries of an array, whether or not it has keys. Those without one have a number. */
function entriesOf(array: Operand): [string, Operand][] {
  return array.kind === "object" ? array.entries : array.elements.map((it, index) => [String(index), it]);
}

const hasKey = (key: string) => !/^\d+$/.test(key);

function below(parent: Router, rule: Operand, cx: Context): Router {
  const { texts } = rule.get("prefix");
  return cx.routes.group(parent, texts.length > 0 ? texts : [[""]], { site: rule.site });
}

function addRestRule(parent: Router, rule: Operand, cx: Context): void {
  const given = (key: string) => rule.get(key).entries.map(([pattern, it]) => [pattern, it.word ?? ""] as const);
  const patterns = [...given("extraPatterns"), ...rule.get("patterns").exists ? given("patterns") : REST_PATTERNS];
  const isServed = (action: string) =>
    (rule.get("only").words.length === 0 || rule.get("only").words.includes(action)) &&
    !rule.get("except").words.includes(action);
  const { site } = rule;
  for (const [key, { word: controller = "" }] of entriesOf(rule.get("controller"))) {
    const name = hasKey(key) ? key : rule.get("pluralize").flag === false ? controller : plural(controller);
    const router = cx.routes.group(below(parent, rule, cx), [[name]], { site });
    for (const [pattern, action] of patterns) {
      const spelled = pattern.replace(/\{\w+\}/g, (token) => rule.get("tokens").get(token).word ?? token);
      if (isServed(action)) addPattern(router, spelled, `${controller}/${action}`, site, cx);
    }
  }
}

function addRules(router: Router, rules: Operand, cx: Context, depth = 0): void {
  for (const [key, rule] of depth < MAX_NESTING ? entriesOf(rules) : []) {
    const { site } = rule;
    if (hasKey(key) && rule.word !== undefined) addPattern(router, key, rule.word, site, cx);
    else if (rule.get("controller").exists) addRestRule(router, rule, cx);
    else if (rule.get("rules").exists) addRules(below(router, rule, cx), rule.get("rules"), cx, depth + 1);
    else if (rule.get("pattern").word !== undefined) {
      const pattern = `${rule.get("verb").words.join().toUpperCase()} ${rule.get("pattern").word}`.trim();
      addPattern(router, pattern, rule.get("route").word ?? "", site, cx);
    } else cx.gap("computed routes", "This rule of the URL manager is not known", site);
  }
}

/** Unless parsing is strict, each action also answers under its own name. */
function scan(program: Program, cx: Context): void {
  const managers = program.valuesOf("urlManager").filter(({ kind }) => kind === "object");
  for (const manager of managers) {
    const { site } = manager;
    addRules(cx.routes.router(SYNTAX, { isApp: true, site }), manager.get("rules"), cx);
    if (!manager.get("enableStrictParsing").flag) cx.gap("unread routes", BY_NAME, site);
  }
  if (managers.length > 0) return;
  for (const project of program.projects) {
    cx.gap("unread routes", BY_NAME, { file: joinPath(project, "composer.json"), line: 1 });
  }
}

export const yii: Adapter = {
  name: "Yii",
  docs: "https://www.yiiframework.com/doc/guide/2.0/en/runtime-routing",
  finds: ["endpoints"],
  packages: /^yiisoft\/yii2$/,
  scan,
};
