// https://laravel.com/docs/controllers
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Inputs } from "../../../code/adapter/contract.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import { remembered } from "../../shared/remembered.ts";

/** Middleware that a controller asks for, and the actions that it is limited to. */
interface Middleware {
  names: string[];
  only?: string[];
  except?: string[];
}

/** The form request of an action names its body. */
export function inputsOf(handler: Declaration | string | undefined): Inputs {
  const parameters = typeof handler === "object" ? handler.parameters : [];
  return { body: parameters.find(({ type }) => /Request$/.test(type.name))?.type.declaration?.name };
}

export function namesOf(middleware: Operand[]): string[] {
  return middleware.flatMap(({ items }) => items).map((it) => it.word ?? it.name);
}

/** Calls such as `$this->middleware("auth")->only("edit")`. */
function inConstructor(controller: Declaration): Middleware[] {
  const constructor = controller.member("constructor");
  const found: Middleware[] = [];
  for (const { path, args } of constructor?.uses("this.middleware") ? constructor.reads("this") : []) {
    if (path[0] !== "middleware" || !args) continue;
    if (path.length === 1) {
      found.push({ names: namesOf([args.at(0)]), ...limitsIn(args.at(1).get("only"), args.at(1).get("except")) });
    } else Object.assign(found.at(-1) ?? {}, { [path.at(-1)!]: args.positional.flatMap(({ words }) => words) });
  }
  return found;
}

/** What the method of `HasMiddleware` returns. */
function inStaticMethod(controller: Declaration): Middleware[] {
  const method = controller.member("middleware");
  return (method?.kind === "function" && method.has("static") ? method.value.invoke().items : []).map((item) => {
    const [made] = item.chain;
    return made
      ? { names: namesOf([made.at(0)]), ...limitsIn(made.at("only", 1), made.at("except", 2)) }
      : { names: namesOf([item]) };
  });
}

function inAttributes(holder: Declaration): Middleware[] {
  return holder.annotated("Middleware").filter(({ path }) => path[0] === "Illuminate")
    .map((it) => ({ names: namesOf([it.at("middleware", 0)]), ...limitsIn(it.at("only"), it.at("except")) }));
}

function limitsIn(only: Operand, except: Operand): Omit<Middleware, "names"> {
  return { only: only.kind === "absent" ? undefined : only.words, except: except.words };
}

const ofController = remembered((
  type: Declaration,
) => [...inConstructor(type), ...inStaticMethod(type), ...inAttributes(type)]);

/** The middleware that an action's own controller puts before it. */
export function middlewareOf(handler: Declaration | string | undefined, cx: Context): string[] {
  if (typeof handler !== "object" || !handler.owner || !handler.name) return [];
  const { owner, name } = handler;
  return [...ofController(owner, cx), ...inAttributes(handler)].filter(({ only, except }) =>
    (only?.includes(name) ?? true) && !except?.includes(name)
  )
    .flatMap(({ names }) => names).filter(Boolean);
}
