import type { Operand } from "../../../code/adapter/views.ts";
import { lookUp } from "../../shared/wire/classes.ts";
import { FORM_TYPE, JSON_TYPE, MULTIPART_TYPE } from "../../shared/wire/replies.ts";

export const BYTES_TYPE = "application/octet-stream";

/** The libraries' constants that are not spelled like their values. */
const CONSTANTS: [RegExp, string][] = [
  [/FORM_URLENCODED/, FORM_TYPE],
  [/FORM_DATA/, MULTIPART_TYPE],
  [/^JSON$/, JSON_TYPE],
  [/^SERVER_SENT_EVENTS/, "text/event-stream"],
];

function mediaTypeOf({ word, name }: Operand): string | undefined {
  if (word !== undefined) return word.includes("/") && word !== "*/*" ? word.split(";")[0]!.trim() : undefined;
  const [, kind, rest] = /^(APPLICATION|TEXT|IMAGE)_(\w+?)(?:_UTF8)?(?:_VALUE|_TYPE)?$/.exec(name) ?? [];
  const spelled = kind && `${kind}/${rest!.replace(/_(JSON|XML)$/, "+$1").replaceAll("_", "-")}`.toLowerCase();
  return lookUp(CONSTANTS, name) ?? spelled;
}

/** The media type in some strings or constants: JSON where that is among them, else the first. */
export function mediaTypeIn(...given: (Operand | undefined)[]): string | undefined {
  const all = given.flatMap((it) => it?.exists ? it.items : []).flatMap((it) => mediaTypeOf(it) ?? []);
  return all.find((it) => it.includes("json")) ?? all[0];
}
