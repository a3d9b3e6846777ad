/** @jsx h */
/** @jsxFrag Fragment */
import type { AffectedKind, Gap } from "../../../src/inventory/types.ts";
import { Properties } from "../parts/properties.tsx";
import { counted, joined } from "../parts/text.ts";
import { Fragment, h, useState } from "../preact.ts";

const KIND_NAMES: Partial<Record<AffectedKind, string>> = {
  envVars: "environment variables",
  agentComponents: "agent components",
};
const IN_BACKTICKS = /`([^`]+)`/;
const SETTING = /^"\w+": /;

/** What a gap may hide. */
export function lossOf({ affects, count }: Gap): string {
  const kinds = affects
    ? affects.map((kind) => KIND_NAMES[kind] ?? kind).join(", ") || "no listed fact"
    : "facts of any kind";
  return joined(kinds, count !== undefined && counted(count, "place"));
}

export function GapFacts({ gap }: { gap: Gap }) {
  return (
    <>
      <Properties
        of={{ Kind: gap.kind, "May hide": lossOf(gap), Accepted: gap.accepted && "yes, by the setting acceptedGaps" }}
      />
      {gap.remedy && (
        <section>
          <h3>Remedy</h3>
          <Remedy text={gap.remedy} />
          {gap.remedy.includes('`"') && (
            <p class="none">Settings go into reposcan.json or reposcan.yaml, in the scanned folder.</p>
          )}
        </section>
      )}
    </>
  );
}

/** A remedy, with each setting in it set apart. */
export function Remedy({ text }: { text: string }) {
  const pieces = text.split(IN_BACKTICKS).map((piece, index, all) => {
    if (index % 2 === 1) return SETTING.test(piece) ? <Setting text={piece} /> : <code>{piece}</code>;
    return SETTING.test(all[index - 1] ?? "") ? piece.replace(/^[.,]/, "") : piece;
  });
  return <div class="remedy">{pieces}</div>;
}

function Setting({ text }: { text: string }) {
  const [outcome, setOutcome] = useState<string>();
  async function copy({ currentTarget }: MouseEvent) {
    // Where the clipboard is refused, the selection leaves one key to press.
    getSelection()!.selectAllChildren((currentTarget as Element).previousElementSibling!);
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    setOutcome(isCopied ? "Copied" : "Press Ctrl+C");
  }
  return (
    <div class="setting">
      <code>{text}</code>
      <button type="button" aria-live="polite" onClick={copy} onBlur={() => setOutcome(undefined)}>
        {outcome ?? "Copy"}
      </button>
    </div>
  );
}
