// https://symfony.com/doc/current/configuration.html#configuration-parameters
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Text } from "../../../code/ir/text.ts";
import { joinPath } from "../../../folder/paths.ts";

const FILES = [
  "config/services.yaml",
  "config/services.yml",
  "app/config/config.yml",
  "app/config/parameters.yml.dist",
];
const PARAMETER = /%([a-z_][\w.():]*)%/i;
const MAX_DEPTH = 3;

/** Fills each `%name%` with that parameter of the container. */
export function withParameters(texts: Text[], file: string, cx: Context): Text[] {
  function valueOf(name: string, depth: number): Text {
    const variable = /^env\((?:\w+:)*(\w+)\)$/.exec(name)?.[1];
    const value = FILES.map((it) => cx.data(joinPath(cx.projectOf(file), it)).get("parameters", name).text).find((it) =>
      it !== undefined
    );
    const text = value !== undefined && depth < MAX_DEPTH ? fill(value, depth + 1) : undefined;
    return variable ? [{ variable, fallback: text }] : text ?? [{}];
  }
  function fill(piece: string, depth: number): Text {
    return piece.split(PARAMETER).flatMap((part, index) => index % 2 === 0 ? [part] : valueOf(part, depth));
  }
  return texts.map((text) => text.flatMap((part) => typeof part === "string" ? fill(part, 0) : [part]));
}
