import type { Explanation } from "../../answers/explain.ts";
import { contractLines } from "./contract_text.ts";
import { counted, printable } from "./terminal_text.ts";

/** What each doubt means, in words. */
export const DOUBTS = {
  conditional: "it stands in a branch whose test is known only at run time",
  assumed: "it uses the default of a setting, or a prefix that an API document gives",
  partial: "a piece of its name is not known, and is written {?}",
  unmounted: "its router is attached to no application, so a prefix may be missing",
  inferred: "only its shape, or an annotation for API documents, shows it, so a prefix may be missing",
  documented: "only an API document has it, since its code is generated or was not read",
};

/** Facts with the lines that led to them, as text. Past `most`, the rest is counted. */
export function renderExplanations(explanations: Explanation[], most: number): string {
  const blocks = explanations.slice(0, most).map(({ kind, title, detail, project, uncertain = [], steps, contract }) =>
    [
      `${title}  (${kind}${project && project !== "." ? ` of ${project}` : ""})`,
      ...detail ? [`  ${detail}`] : [],
      ...uncertain.map((doubt) => `  ${doubt}: ${DOUBTS[doubt]}`),
      ...steps.flatMap(linesOfStep),
      ...contract ? contractLines(contract) : [],
    ].map(printable).join("\n")
  );
  if (explanations.length > most) {
    blocks.push(`… and ${counted(explanations.length - most, "more fact")}. A more exact query narrows them.`);
  }
  return `${blocks.join("\n\n")}\n`;
}

function linesOfStep({ role, file, line, text }: Explanation["steps"][0]): string[] {
  const place = `  ${role.padEnd(10)} ${file}:${line}`;
  return text ? [place, `${" ".repeat(15)}${text.replaceAll("\t", " ")}`] : [place];
}
