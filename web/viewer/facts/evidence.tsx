/** @jsx h */
import type { Evidence } from "../../../src/inventory/types.ts";
import { Section } from "../parts/list.tsx";
import { h, useEffect, useState } from "../preact.ts";
import { useView } from "../view.ts";

type Step = Evidence & { role: string };

/** Why a fact is reported: each line that led to it. */
export function Steps({ steps }: { steps: Step[] }) {
  return (
    <div class="steps">
      <Section title="Evidence" items={steps}>{(step) => <Excerpt step={step} />}</Section>
    </div>
  );
}

function Excerpt({ step: { role, file, line } }: { step: Step }) {
  const { readLines } = useView();
  const [lines, setLines] = useState<{ line: number; text: string }[]>([]);
  useEffect(() => void readLines?.([{ file, line }]).then(([found = []]) => setLines(found), () => {}), [file, line]);
  return (
    <div>
      <span class="tag">{role}</span> <code>{file}:{line}</code>
      {lines.length > 0 && (
        <pre>{lines.map((it) => <span class={it.line === line ? "cited" : undefined} data-line={it.line}>{it.text + "\n"}</span>)}</pre>
      )}
    </div>
  );
}
