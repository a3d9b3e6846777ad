/** @jsx h */
import type { AnyFact } from "../../src/answers/facts.ts";
import type { Evidence } from "../../src/inventory/types.ts";
import { DOUBTS } from "../../src/output/formats/explanations.ts";
import { type ComponentChildren, h, useEffect, useRef, useState } from "./preact.ts";

/** A fact that the user chose, with what its tab adds. */
export type Chosen = AnyFact & { more?: ComponentChildren };

/** Gives the source lines around each place, with secrets masked. Only a page that has the folder can. */
export type ReadLines = (places: Evidence[]) => Promise<{ line: number; text: string }[][]>;

/** Why a fact is reported: each line that led to it. */
export function EvidencePanel({ fact, readLines, onClose }: { fact: Chosen; readLines?: ReadLines; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [excerpts, setExcerpts] = useState<Awaited<ReturnType<ReadLines>>>([]);
  useEffect(() => {
    dialog.current!.showModal();
    readLines?.(fact.steps).then(setExcerpts, () => {});
  }, [fact]);
  return (
    <dialog
      ref={dialog}
      class="evidence"
      aria-labelledby="fact-title"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && dialog.current!.close()}
    >
      <div>
        <header>
          <h2 id="fact-title">{fact.title}</h2>
          <button type="button" onClick={() => dialog.current!.close()}>Close</button>
        </header>
        {fact.kind !== "model" && <p>{fact.detail}</p>}
        {fact.uncertain?.map((doubt) => (
          <p>
            <span class="tag doubt">{doubt}</span> {DOUBTS[doubt]}
          </p>
        ))}
        {fact.more}
        <h3>Evidence</h3>
        <ol>
          {fact.steps.map(({ role, file, line }, index) => (
            <li>
              <span class="tag">{role}</span> <code>{file}:{line}</code>
              {excerpts[index]?.[0] && (
                <pre>{excerpts[index].map((it) => <span class={it.line === line ? "cited" : undefined} data-line={it.line}>{it.text + "\n"}</span>)}</pre>
              )}
            </li>
          ))}
        </ol>
      </div>
    </dialog>
  );
}
