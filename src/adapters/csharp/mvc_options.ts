// What start-up code says about all controllers: https://learn.microsoft.com/aspnet/core/mvc/controllers/application-model
import type { Api, Context, Program } from "../../code/adapter/adapter.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import type { Evidence } from "../../inventory/types.ts";
import { remembered } from "../shared/remembered.ts";
import type { HostGroup, HostOption } from "./hosts.ts";

const CONVENTIONS = ["IApplicationModelConvention", "IControllerModelConvention"];
const MAX_WRAPPERS = 3;

/** A group on which `MapControllers` is called. */
export const controllerGroup: Api<HostGroup> = { create: () => ({ file: "" }), methods: {} };

/** A template that a convention puts before each controller's own. */
export interface SharedPrefix extends HostOption {
  template: Text;
  site: Evidence;
}

/** The values that start-up code gives to an option of a name. */
export function settingsNamed(name: string, cx: Context): (HostOption & { value: Operand })[] {
  return valuesNamed(name, cx).map((value) => ({ file: value.site.file, value }));
}

const valuesNamed = remembered((name, cx) => cx.programIn(".").valuesOf(name));

/** A string, or the one in `new RouteAttribute("api")`. */
function templateIn(given: Operand): Text | undefined {
  const text = given.kind === "text" ? given : given.is("RouteAttribute") ? given.chain[0]?.at(0) : undefined;
  return text?.kind === "text" ? text.texts[0] : undefined;
}

/** The templates that callers give to a constructor, also through the extension methods that wrap it. */
function givenTo(name: string, program: Program, depth = 0): SharedPrefix[] {
  return program.callsOf(name).flatMap(({ positional, site }) => {
    const template = positional.map(templateIn).find(Boolean);
    if (template) return [{ template, site, file: site.file }];
    const passesOn = ({ parameters }: Declaration) =>
      parameters.some((it) => positional.some((given) => [given, ...given.call?.positional ?? []].some(isNamed(it))));
    const wrapper = program.within((file) => file === site.file).functionsUsing(name)
      .findLast((it) => it.site.line <= site.line && passesOn(it));
    const outer = wrapper && wrapper.name !== name && depth < MAX_WRAPPERS
      ? givenTo(wrapper.name, program, depth + 1)
      : [];
    return wrapper ? outer : [{ template: HOLE, site, file: site.file }];
  });
}

function isNamed({ name }: Declaration): (given: Operand) => boolean {
  return (given) => given.isName && given.name === name;
}

/** The prefixes of the conventions that combine routes. One that rewrites them in another way is a gap. */
export function sharedPrefixes(cx: Context): SharedPrefix[] {
  const program = cx.programIn(".");
  return program.classesExtending(...CONVENTIONS).flatMap((type) => {
    if (!type.assigns("AttributeRouteModel Template")) return [];
    const own = type.calls("RouteAttribute").map((it) => templateIn(it.at(0))).find(Boolean);
    const found = givenTo(type.name, program).map((it) => it.template === HOLE && own ? { ...it, template: own } : it);
    const known = type.uses("CombineAttributeRouteModel") ? found.filter(({ template }) => template !== HOLE) : [];
    if (known.length < found.length) {
      cx.gap("prefix", `How the convention ${type.name} changes the paths of controllers is not known`, type.site);
    }
    return known;
  });
}
