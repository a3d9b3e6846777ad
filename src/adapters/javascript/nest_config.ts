// The values that Nest's `ConfigService` gives. https://docs.nestjs.com/techniques/configuration
import type { Context } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { remembered } from "../shared/remembered.ts";

const sections = () => new Map<string, Operand | undefined>();
const setUpsIn = remembered((project: string, cx) => cx.programIn(project).callsOf("registerAs ConfigModule::forRoot"));
const setUpCalls = (cx: Context) => setUpsIn(cx.projectOf(cx.file), cx);

/** What the factory that `registerAs` gives a name returns, or that key of what a factory in `load` returns. */
function findSection(name: string, calls: Call[]): Operand | undefined {
  const registered = calls.find((it) => it.name === "registerAs" && it.at(0).word === name);
  if (registered) return registered.at(1).invoke();
  const factories = calls.filter((it) => it.name === "forRoot").flatMap((it) => it.at("load").items);
  return factories.filter(({ kind }) => kind === "function").map((it) => it.invoke().get(name)).find((it) => it.exists);
}

function sectionNamed(name: string, cx: Context): Operand | undefined {
  const [known, key] = [cx.state(sections), `${cx.projectOf(cx.file)} ${name}`];
  if (!known.has(key)) known.set(key, findSection(name, setUpCalls(cx)));
  return known.get(key);
}

/** The default that the schema for the environment gives a variable. */
function validatedDefault(variable: string, cx: Context): Operand | undefined {
  const shapes = setUpCalls(cx).flatMap((it) => it.at("validationSchema").chain).map((step) => step.at(0));
  const steps = shapes.flatMap((shape) => shape.get(variable).chain);
  return steps.findLast(({ name }) => name === "default")?.at(0);
}

/** What is provided under the `KEY` of a section that `registerAs` makes. */
export function sectionUnder(token: Operand): Operand | undefined {
  const isKey = token.origin === "@nestjs/config.registerAs().KEY";
  return isKey ? token.chain[0]?.at(1).invoke() : undefined;
}

export function configured(call: Call, cx: Context): Operand {
  const variable = call.at(0).word;
  const [name, ...keys] = variable?.split(".") ?? [];
  const section = /^[a-z]\w*$/.test(name ?? "") ? sectionNamed(name!, cx) : undefined;
  const value = section && keys.reduce((holder, key) => holder.get(key), section);
  if (value?.exists) return value;
  const defaults = [variable ? validatedDefault(variable, cx) : undefined, call.at(1)];
  const fallback = defaults.find((it) => it?.kind === "text")?.texts[0];
  return cx.value({ text: [{ variable, fallback }] });
}
