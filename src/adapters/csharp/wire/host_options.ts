// How start-up code sets up JSON: https://learn.microsoft.com/aspnet/core/web-api/advanced/formatting
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Call, Declaration } from "../../../code/adapter/views.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { optionsFor } from "../hosts.ts";
import { newtonsoft } from "./newtonsoft.ts";
import { type Options, serializerOf } from "./serializer.ts";
import { systemTextJson } from "./system_text_json.ts";

/** Controllers have options of their own, and so have the messages of a broker. */
export type Stack = "controllers" | "endpoints" | "messages";

const SETUPS = "AddJsonOptions AddNewtonsoftJson ConfigureHttpJsonOptions UseFastEndpoints Add*Serializer";
const OWN_SETUP = /(Options|Json|Endpoints|Configure)$/;
const STRATEGIES = "*NamingStrategy CamelCasePropertyNamesContractResolver";
const MAX_HELPER_DEPTH = 3;

function setupsIn(cx: Context): Call[] {
  const program = cx.programIn(".");
  const files = new Set(program.filesUsing("JsonOptions"));
  const configured = program.within((file) => files.has(file)).callsOf("Configure");
  return [...program.callsOf(SETUPS), ...configured.filter(({ typeArgs }) => typeArgs[0]?.name === "JsonOptions")];
}

function appliesTo(stack: Stack, { name }: Call): boolean {
  return stack !== "messages" && (name === "Configure" || name.startsWith("Add") === (stack === "controllers"));
}

/** A callback, and the project's functions that it calls. */
function withHelpers(code: Declaration | undefined, depth = 0): Declaration[] {
  const calls = depth < MAX_HELPER_DEPTH ? code?.code?.ownCalls("*") ?? [] : [];
  return code ? [code, ...calls.flatMap(({ declaration }) => withHelpers(declaration, depth + 1))] : [];
}

function policyIn(code: Declaration, cx: Context): string | undefined {
  if (code.uses("ContractResolver")) {
    return code.code?.references(STRATEGIES).find(({ name }) => name !== "NamingStrategy")?.name ??
      (code.uses("DefaultContractResolver") ? "" : undefined);
  }
  if (code.uses("UseMemberCasing")) return "";
  if (!code.uses("PropertyNamingPolicy")) return undefined;
  const values = cx.programIn(".").within((file) => file === code.site.file).valuesOf("PropertyNamingPolicy");
  return values.find(({ site }) => site.line >= code.site.line)?.path.join(".");
}

function enumPolicyIn({ code }: Declaration): string | undefined {
  const [made] = code?.ownCalls("JsonStringEnumConverter JsonStringEnumMemberConverter StringEnumConverter")
    .filter(({ typeArgs }) => typeArgs.length === 0) ?? [];
  return made && (made.at("namingPolicy", 0)?.path.join(".") ?? "");
}

function optionsOf(setups: Call[], cx: Context): Options {
  const isNewtonsoft = setups.some(({ name }) => name === "AddNewtonsoftJson");
  const inForce = setups.filter(({ name }) => (name === "AddNewtonsoftJson") === isNewtonsoft);
  const code = inForce.flatMap((it) => withHelpers(it.at(-1).declaration));
  return {
    library: isNewtonsoft ? newtonsoft : systemTextJson,
    policy: code.map((it) => policyIn(it, cx)).find((it) => it !== undefined) ?? "CamelCase",
    enumPolicy: code.map(enumPolicyIn).find((it) => it !== undefined),
    isOpen: setups.some(({ name }) => !OWN_SETUP.test(name)),
  };
}

const newState = (): { setups?: Call[]; options: Map<string, Options> } => ({ options: new Map() });

export function optionsAt(file: string, stack: Stack, cx: Context): Options {
  const state = cx.state(newState);
  const project = cx.projectOf(file);
  const key = `${stack} ${project}`;
  if (!state.options.has(key)) {
    const setups = (state.setups ??= setupsIn(cx)).filter((it) => appliesTo(stack, it));
    const own = optionsFor(file, setups.map((call) => ({ file: call.site.file, call })), cx).map(({ call }) => call);
    // Web API, from before .NET Core, writes names as they are.
    const isClassic = own.length === 0 &&
      cx.dependency(project, /^Microsoft\.AspNet\.WebApi(\.Core|\.WebHost)?$/) !== undefined;
    state.options.set(key, isClassic ? { library: newtonsoft, policy: "", enumPolicy: undefined } : optionsOf(own, cx));
  }
  return state.options.get(key)!;
}

export function wireAt(file: string, stack: Stack, cx: Context): Wire {
  return new Wire(serializerOf(optionsAt(file, stack, cx)), cx);
}
