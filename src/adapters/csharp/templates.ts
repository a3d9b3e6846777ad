// https://learn.microsoft.com/aspnet/core/fundamentals/routing#route-templates
import type { PathSyntax } from "../../code/adapter/facts.ts";
import { BRACES } from "../shared/path_syntax.ts";

/** A constraint's pattern, in which braces are doubled. */
const PATTERN = /:regex\((?:[^{}]|\{\{|\}\}){0,300}?\)(?=[:?=]|\}(?!\}))/g;
const OPTIONAL_EXTENSION = /\.\{(\w+)\?\}$/;

/** Braces, where a dot goes with the optional parameter after it. */
export const TEMPLATES: PathSyntax = {
  convert(piece) {
    const plain = piece.replace(PATTERN, "");
    const forms = new Set(["", ".{$1}"].map((form) => plain.replace(OPTIONAL_EXTENSION, form)));
    return [...forms].flatMap(BRACES.convert);
  },
};
