// A scan looks for sites only where the text could hold one. This looks at a line that a user asks about.
import { LANGUAGES } from "../../adapters/language_list.ts";
import { sitesIn } from "../../code/sites/find_sites.ts";
import { onLine } from "../../code/symbols/spots.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { filesOfLanguage, withSymbols } from "../from_code/with_symbols.ts";
import { type AccountedSite, dismissed, withOutcome } from "./outcome.ts";

const UNREMARKABLE = "no adapter claimed it, and nothing in how it is written tells it from an ordinary call";

/** The sites in the declarations around a line. Undefined where the file's language is not read. */
export async function sitesAround(
  known: { tree: Tree; map: ProjectMap },
  { file, line }: Evidence,
): Promise<AccountedSite[] | undefined> {
  const entry = LANGUAGES.find(({ names }) => names.includes(known.tree.file(file)?.language ?? ""));
  if (!entry) return undefined;
  const [{ language }] = await entry.load();
  const files = filesOfLanguage(known.tree, entry.names, language);
  if (!files.includes(file)) return undefined;
  const sites: AccountedSite[] = [];
  await withSymbols(known, language, files, [], (symbols) => {
    for (const site of sitesIn(symbols, file, onLine(symbols, file, line))) {
      sites.push(withOutcome(site, dismissed(site.dismissal ?? UNREMARKABLE)));
    }
  });
  return sites;
}
