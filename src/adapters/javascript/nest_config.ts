// The values that Nest's `ConfigService` gives. https://docs.nestjs.com/techniques/configuration
import type { Context } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";

const sections = () => new Map<string, Operand | undefined>();
const setUps = () => new Map<string, Call[]>();

/** What the factory that `registerAs` gives a name returns, or that key of what a factory in `load` returns. */
function findSection(name: string, calls: Call[]): Operand | undefined {
  const registered = calls.find((it) => it.name === "registerAs" && it.at(0).word === name);
  if (registered) return registered.at(1).invoke();
  const factories = calls.filter((it) => it.name === "forRoot").flatMap((it) => it.at("load").items);
  return factories.filter(({ kind }) => kind === "function").map((it) => it.invoke().get(name)).find((it) => it.exists);
}

function sectionNamed(name: string, cx: Context): Operand | undefined {
  const [known, calls] = [cx.state(sections), cx.state(setUps)];
  const project = cx.projectOf(cx.file);
  const key = `${project} ${name}`;
  if (!calls.has(project)) calls.set(project, cx.programIn(project).callsOf("registerAs ConfigModule::forRoot"));
  if (!known.has(key)) known.set(key, findSection(name, calls.get(project)!));
  return known.get(key);
}

export function configured(call: Call, cx: Context): Operand {
  const variable = call.at(0).word;
  const [name, ...keys] = variable?.split(".") ?? [];
  const section = /^[a-z]\w*$/.test(name ?? "") ? sectionNamed(name!, cx) : undefined;
  const value = section && keys.reduce((holder, key) => holder.get(key), section);
  const fallback = call.at(1).kind === "text" ? call.at(1).texts[0] : undefined;
  return value?.exists ? value : cx.value({ text: [{ variable, fallback }] });
}
