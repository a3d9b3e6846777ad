import { decodeText } from "../folder/decode_text.ts";
import { SETTINGS_FILES } from "../folder/tree/settings.ts";
import { withJsonValue } from "../formats/json.ts";
import { InputError } from "../inventory/input_error.ts";
import type { Invocation } from "./command.ts";

const YAML_ENTRY = /^corrections:.*\n?(?:[ \t-].*\n?)*/m;

/** Puts the corrections into the scanned folder's settings, and leaves the rest of that file as it is. */
export function saveCorrections({ host, folder }: Invocation, corrections: string[]): void {
  const path = SETTINGS_FILES.map((name) => `${folder}/${name}`).find((it) => host.kindOf(it)) ??
    `${folder}/${SETTINGS_FILES[0]}`;
  const kind = host.kindOf(path);
  if (kind && kind !== "file") throw new InputError(`Cannot save the corrections: ${path} is not a regular file.`);
  const text = kind ? decodeText(host.readFile(path)) : "";
  const yaml = `corrections:\n${corrections.map((it) => `  - ${JSON.stringify(it)}\n`).join("")}`;
  host.writeFile(
    path,
    path.endsWith(".json")
      ? withJsonValue(text, "corrections", corrections)
      : `${text.replace(YAML_ENTRY, "").trimEnd()}\n${yaml}`.trimStart(),
  );
}
