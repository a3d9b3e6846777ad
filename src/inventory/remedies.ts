// The sentences that end in a setting. Each is written so that it can be pasted into the JSON file or the YAML one.

/** The advice for routes that are not listed at all. A document is heard in a project that has such a gap. */
export const DOCUMENT_THEM = "Commit an OpenAPI document that lists them";
export const COMMIT_SCHEMA = "Commit the migrations or the SQL that create them";
export const NAME_THE_CALLS = `Name the calls that send and listen, as in ${
  setting("rules", [{ call: "PACKAGE.send", gives: "emits", name: 0 }])
}`;

/** A setting in backticks. */
export function setting(key: string, value: unknown): string {
  return `\`"${key}": ${JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "")}\``;
}

/** Some advice, and the way to live with the gap. */
export function orAccept(advice: string, kind: string, files: string): string {
  return `${advice}, or accept this gap with the setting ${setting("acceptedGaps", [{ kind, files }])}.`;
}

export function orExclude(advice: string, file: string): string {
  return `${advice}, or leave it out with the setting ${setting("exclude", [file])}.`;
}

export function sayPrefix(files: string): string {
  return `Say where they are served with the setting ${setting("mounts", [{ files, prefix: "/PREFIX" }])}.`;
}

export function sayValue(name: string): string {
  return `Give its value with the setting ${setting("values", { [name]: "VALUE" })}.`;
}
