import type { Body, Reply, Schema } from "../../../inventory/types.ts";

export const JSON_TYPE = "application/json";
export const FORM_TYPE = "application/x-www-form-urlencoded";
export const MULTIPART_TYPE = "multipart/form-data";

export function jsonBody(schema: Schema, required = true): Body {
  return { mediaType: JSON_TYPE, required, schema };
}

export function jsonReply(status: number, schema: Schema): Reply {
  return { status, mediaType: JSON_TYPE, schema };
}
