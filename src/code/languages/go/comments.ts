import { commentBlanker, type Comments } from "../../../formats/without_comments.ts";

export const COMMENTS: Comments = { openers: ["//", "/*"] };

export const withoutComments: (text: string) => string = commentBlanker(COMMENTS);
