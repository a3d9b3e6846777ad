import { decodeText } from "../folder/decode_text.ts";
import { parseSettings } from "../folder/settings/parse_settings.ts";
import { SETTINGS_FILES } from "../folder/settings/read_settings.ts";
import type { Settings } from "../folder/settings/types.ts";
import { appendToList } from "../formats/append_to_list.ts";
import { FormatError } from "../formats/data.ts";
import { InputError } from "../inventory/input_error.ts";
import type { Invocation } from "./command.ts";
import { editableText } from "./editable_text.ts";

/** Adds corrections to the scanned folder's settings, and leaves the rest of that file as it is. */
export function saveCorrections({ host, folder }: Invocation, corrections: string[]): Promise<void> {
  const pathOf = (name: string) => `${folder}/${name}`;
  const read = SETTINGS_FILES.find((name) => host.kindOf(pathOf(name)) === "file");
  const anyTaken = SETTINGS_FILES.find((name) => host.kindOf(pathOf(name)));
  const name = read ?? anyTaken ?? SETTINGS_FILES[0]!;
  // The file is read under the lock: another run may have saved its own corrections since the scan.
  return host.whileLocked(pathOf(name), () => {
    const bytes = host.kindOf(pathOf(name)) === "file" ? host.readFile(pathOf(name)) : new Uint8Array();
    const settings = parseSettings(name, decodeText(bytes));
    const added = [...new Set(corrections)].filter((it) => !settings.corrections?.includes(it));
    if (added.length > 0) host.writeFile(pathOf(name), [withCorrections(name, bytes, settings, added)]);
  });
}

/** The file's new content, once it has been seen to hold the same settings and these corrections. */
function withCorrections(name: string, bytes: Uint8Array, settings: Settings, added: string[]): Uint8Array {
  const { text, encode } = editableText(bytes);
  const spelled = ({ corrections, ...rest }: Settings) => JSON.stringify([corrections, rest]);
  const expected = spelled({ ...settings, corrections: [...settings.corrections ?? [], ...added] });
  try {
    const edited = encode(appendToList(text, name.endsWith(".json") ? "json" : "yaml", "corrections", added));
    if (spelled(parseSettings(name, decodeText(edited))) === expected) return edited;
  } catch (error) {
    if (!(error instanceof FormatError || error instanceof InputError)) throw error;
  }
  throw new InputError(`Cannot add to "corrections" in ${name} without changing the rest. Write it as a plain list.`);
}
