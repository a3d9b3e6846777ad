// https://laravel.com/docs/controllers#resource-controllers
import type { Route } from "../../../code/adapter/facts.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { singular } from "../../../formats/inflection.ts";

/** Each action, its verbs, whether it is about one item, and what follows in its path. */
const ACTIONS = [
  ["index", ["GET"], false, ""],
  ["create", ["GET"], false, "create"],
  ["store", ["POST"], false, ""],
  ["show", ["GET"], true, ""],
  ["edit", ["GET"], true, "edit"],
  ["update", ["PUT", "PATCH"], true, ""],
  ["destroy", ["DELETE"], true, ""],
] as const;

/** The routes of a resource. Each option may come later in a chain, and then changes them. */
export class Resource {
  readonly routes = new Map<string, Route>();
  readonly #parameters = new Map<string, string | undefined>();
  readonly #isSingleton: boolean;
  #actions: string[];
  #only: string[] | undefined;
  #except: string[] = [];
  #isShallow = false;

  /** `kind` is the router's method, such as `apiResource`. `add` makes the route of an action. */
  constructor(private readonly name: string, kind: string, add: (action: string) => Route) {
    this.#isSingleton = /ingletons?$/.test(kind);
    this.#actions = this.#isSingleton ? ["show", "edit", "update"] : ACTIONS.map(([action]) => action);
    for (const [action, , , suffix] of ACTIONS) {
      if (!(suffix && kind.startsWith("api"))) this.routes.set(action, add(action));
    }
    this.#update();
  }

  /** Applies a method of the chain, or the key of that name in the array of options. */
  set(option: string, values: Operand[]): void {
    const [first, second] = values;
    if (option === "only") this.#only = values.flatMap(({ words }) => words);
    else if (option === "except") this.#except = values.flatMap(({ words }) => words);
    else if (option === "shallow") this.#isShallow = first?.flag ?? true;
    else if (option === "creatable") this.#actions.push("create", "store", "destroy");
    else if (option === "destroyable") this.#actions.push("destroy");
    else if (option === "parameter") this.#parameters.set(first?.word ?? "", second?.word);
    else if (option === "parameters") {
      for (const [name, { word }] of first?.entries ?? []) this.#parameters.set(name, word);
    }
    this.#update();
  }

  #update(): void {
    for (const [action, verbs, isItem, suffix] of ACTIONS) {
      const isServed = this.#actions.includes(action) && (this.#only?.includes(action) ?? true) &&
        !this.#except.includes(action);
      const route = this.routes.get(action);
      if (route) {
        Object.assign(route, { verbs: isServed ? [...verbs] : [], paths: [[`${this.#path(isItem)}/${suffix}`]] });
      }
    }
  }

  /** `admin/photos.comments` is a prefix, then one resource inside another. */
  #path(isItem: boolean): string {
    const start = this.name.lastIndexOf("/") + 1;
    const names = this.name.slice(start).split(".");
    const last = names.pop()!;
    const item = (name: string) => `${name}/{${(this.#parameters.get(name) ?? singular(name)).replaceAll("-", "_")}}`;
    const parents = isItem && this.#isShallow ? [] : names.map(item);
    return [this.name.slice(0, start), ...parents, isItem && !this.#isSingleton ? item(last) : last].join("/");
  }
}
