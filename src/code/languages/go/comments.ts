import type { Comments } from "../../ir/language.ts";
import { commentBlanker } from "../../parsing/without_comments.ts";

export const COMMENTS: Comments = { openers: ["//", "/*"] };

export const withoutComments: (text: string) => string = commentBlanker(COMMENTS);
