import { LANGUAGES } from "../../adapters/language_list.ts";
import type { Settings } from "../../folder/settings/types.ts";
import type { Checkpoint } from "../../folder/tree/open_tree.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { readsVariablesAsTool } from "../environment/variables_in_code.ts";
import { reportUnreadScripts } from "../sites/unread_scripts.ts";
import { type CodeInput, type LanguageFacts, readLanguage } from "./read_language.ts";
import { reportUnsupportedFrameworks } from "./unsupported_libraries.ts";
import type { Effort } from "./with_symbols.ts";
import { delegate, hire, type Share, type Workers } from "./workers/workers.ts";

/** How the reading of code is run. */
export interface Running {
  settings: Settings;
  checkpoint: Checkpoint;
  workers?: Workers;
}

/** Reads the code of each language, and adds what it gives to the findings. */
export async function readCode(input: CodeInput, running: Running): Promise<Effort> {
  const { tree, map, technologies, findings } = input;
  const languages = (await readLanguages(input, running)).sort((a, b) => a.index - b.index);
  for (const it of languages) findings.add(it.findings);
  reportUnsupportedFrameworks(tree, map, technologies, new Set(languages.flatMap(({ covered }) => covered)));
  reportUnreadScripts(tree, map, findings.endpoints);
  const total = (key: keyof Effort) => languages.reduce((sum, it) => sum + it[key], 0);
  return { filesParsed: total("filesParsed"), charactersParsed: total("charactersParsed") };
}

async function readLanguages(input: CodeInput, { settings, checkpoint, workers }: Running): Promise<LanguageFacts[]> {
  const shares = sharesOf(input.tree);
  const crew = workers ? await hire(workers, shares, input.quick) : [];
  try {
    const delegated = crew.map(({ worker, shares }) => delegate(worker, shares, input, settings));
    const own: LanguageFacts[] = [];
    for (const { index, name } of shares.filter((it) => !crew.some(({ shares }) => shares.includes(it)))) {
      await checkpoint(`reading ${name}`);
      own.push(await readLanguage(index, input));
    }
    return [...own, ...(await Promise.all(delegated)).flat()];
  } finally {
    for (const { worker } of crew) worker.stop();
  }
}

function sharesOf(tree: Tree): Share[] {
  return LANGUAGES.flatMap(({ names }, index) => {
    const own = tree.files.filter(({ language = "" }) => names.includes(language));
    const files = own.filter(({ role }) => role === "source").length;
    const isRead = files > 0 || own.some((file) => readsVariablesAsTool(tree, file));
    return isRead ? { index, name: names.join(" and "), files } : [];
  });
}
