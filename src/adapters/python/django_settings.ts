// https://docs.djangoproject.com/en/stable/topics/settings/
import type { Context, Program } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { baseName, folderOf, foldersUpFrom } from "../../folder/paths.ts";
import { remembered } from "../shared/remembered.ts";

const MAX_SETTINGS_MODULES = 4;
const MAIN_SETTINGS = ["ROOT_URLCONF", "REST_FRAMEWORK"];
const SETTINGS_PATH = /conf|setting|env|(base|common|defaults?|prod|production)\.py$/;

interface SettingsModules {
  main: string[];
  /** The other parts of settings that are split, which are read only for a key that they name. */
  further: string[];
}

const settingsModules = remembered(settingsModulesOf);

/** A value of the project's settings module. Where there are several, the base outranks the others. */
export function djangoSetting(key: string, cx: Context, file = cx.file): Operand | undefined {
  const modules = settingsModules(cx.projectOf(file), cx);
  const further = modules.further.filter((path) => cx.text(path).includes(key));
  for (const path of [...modules.main, ...further]) {
    const own = cx.exportsOf(path).get(key);
    const value = own.exists ? own : configurationsIn(path, cx).map((it) => it.get(key)).find(({ exists }) => exists);
    if (value) return withoutWrapper(value, key, cx);
  }
}

/** The modules that are named as settings, then those anywhere else that set the main ones. */
function settingsModulesOf(project: string, cx: Context): SettingsModules {
  const rank = (path: string) => Number(!/(settings|base|common|__init__)\.py$/.test(path)) * 1000 + path.length;
  const best = (paths: string[]) => paths.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_SETTINGS_MODULES);
  const all = cx.files(project, "**/{settings.py,settings/*.py,settings/components/*.py}");
  const named = best(all);
  const lacking = MAIN_SETTINGS.filter((key) => !named.some((path) => cx.exportsOf(path).get(key).exists));
  const own = cx.programIn(project).within((path) => cx.projectOf(path) === project && SETTINGS_PATH.test(path));
  const others = lacking.flatMap((key) => own.filesUsing(key).filter((path) => cx.exportsOf(path).get(key).exists));
  const main = [...new Set([...named, ...best(others)])];
  return { main, further: all.filter((path) => !main.includes(path) && !/^(dev|local|test)/.test(baseName(path))) };
}

/** With django-configurations, the settings are the members of a class. That for production outranks the others. */
function configurationsIn(path: string, cx: Context): Operand[] {
  const classes = cx.classesOf(path).filter((it) => it.base("Configuration"));
  return [...classes.filter(({ name }) => name.startsWith("Prod")), ...classes].map(({ value }) => value);
}

/** `values.Value("v1")` stands for its default, unless a variable that is named after the setting replaces it. */
function withoutWrapper(value: Operand, key: string, cx: Context): Operand {
  const call = value.origin?.startsWith("configurations.values.") ? value.call : undefined;
  if (!call) return value;
  const fallback = call.at("default", 0);
  if (fallback.kind !== "text" || call.at("environ").flag === false) {
    return fallback.kind === "absent" ? value : fallback;
  }
  const prefix = call.at("environ_prefix").exists ? call.at("environ_prefix").word : "DJANGO";
  const variable = [prefix, call.at("environ_name").word ?? key].filter(Boolean).join("_");
  return cx.value({ text: [{ variable, fallback: fallback.texts[0] }] });
}

/** What an application decides for its models. */
export interface DjangoApp {
  label: string;
  keyType: string;
}

/** The application that holds a module of models. A package without an application's files is a part of the one above. */
export function appOf(file: string, program: Program, cx: Context): DjangoApp {
  const own = folderOf(file.replace(/\/models?\/.*/, "/models.py"));
  const has = (folder: string, name: string) => cx.files(folder, name).length > 0;
  const isInstalled = (folder: string) =>
    djangoSetting("INSTALLED_APPS", cx, file)?.words.some((name) =>
      `/${folder}`.endsWith(`/${name.replaceAll(".", "/")}`)
    );
  const isApp = (folder: string) =>
    has(folder, "apps.py") || has(folder, "migrations/__init__.py") || isInstalled(folder);
  const folder = foldersUpFrom(own).find((it) => it !== "." && isApp(it)) ?? own;

  const configs = program.classesIn(cx.files(folder, "apps.py"));
  const configured = (key: string) => configs.map(({ value }) => value.get(key).word).find(Boolean);
  const keyType = configured("default_auto_field") ?? djangoSetting("DEFAULT_AUTO_FIELD", cx, file)?.word;
  return {
    label: configured("label") ?? (folder === "." ? "" : baseName(folder)),
    keyType: keyType?.split(".").at(-1) ?? "AutoField",
  };
}
