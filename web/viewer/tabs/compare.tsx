/** @jsx h */
/** @jsxFrag Fragment */
import type { Change, InventoryDiff } from "../../../src/answers/diff/types.ts";
import type { Gap } from "../../../src/inventory/types.ts";
import { firstFew } from "../../../src/output/formats/terminal_text.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { projectColumn } from "../parts/columns.ts";
import { InventoryButton } from "../parts/file_input.tsx";
import { EntryLink } from "../parts/links.tsx";
import { Section } from "../parts/list.tsx";
import { Notice } from "../parts/notice.tsx";
import { type Column, Table } from "../parts/table.tsx";
import { counted, numberText, shortPlace } from "../parts/text.ts";
import { Fragment, h, useMemo } from "../preact.ts";
import { useView } from "../view.ts";

const MAX_HITS = 3;
const TONES: Record<Change["change"], string> = {
  added: "green",
  removed: "red",
  changed: "blue",
  hidden: "amber",
  revealed: "amber",
};
const KIND_NAMES: Partial<Record<Change["kind"], string>> = { envVar: "variable", agentComponent: "component" };

const kindOf = ({ kind }: Change) => KIND_NAMES[kind] ?? kind.replace("Field", " field");
const isUrgent = ({ id, breaking }: Change) => breaking || id === "authentication-lost";

const detailOf = ({ detail = "", gap, hits }: Change) =>
  gap ? `Behind a gap: ${gap.message}` : detail || (hits ? "Still in use" : "");

/** What changed between a saved inventory and the one that is shown. */
export function Compare() {
  const { catalog, place, comparison: { other, diff, error, compareWith } } = useView();
  const choose = (file: File) => compareWith({ file, isNewer: false });
  if (!other || error) {
    return place.query ? null : (
      <div class="invitation">
        <h2>See what changed</h2>
        <p>Choose an inventory that was saved earlier, as JSON or as HTML. Code that only moved is no change.</p>
        <InventoryButton label="Compare with a saved inventory" look="primary" onChoose={choose} />
        <Notice message={error ? { text: error, isError: true } : undefined} />
      </div>
    );
  }
  const sides = [other.file.name, `${catalog.whole.name}, as shown`];
  const [before, after] = other.isNewer ? sides.reverse() : sides;
  return (
    <>
      <div class="compared">
        <p>
          From <strong>{before}</strong> to <strong>{after}</strong>
        </p>
        <button type="button" onClick={() => compareWith({ ...other, isNewer: !other.isNewer })}>Swap</button>
        <InventoryButton label="Choose another" onChoose={choose} />
      </div>
      {diff ? <Changes diff={diff} /> : <p class="empty">Comparing…</p>}
    </>
  );
}

/** The fact that a change is about, or is a part of, if the shown inventory has it. */
function entryFor({ kind, name, parent, project = "" }: Change, catalog: Catalog) {
  const kinds = parent ? ["endpoint", "model", "event"] : [KIND_NAMES[kind] ?? kind];
  const title = (parent ?? name).replace(/^(emits|consumes) /, "");
  return kinds.map((it) => catalog.withId(`${it}:${project}:${title}`)).find(Boolean);
}

function Changes({ diff: { changes: all, newGaps, unread = [] } }: { diff: InventoryDiff }) {
  const { catalog, place } = useView();
  const scope = catalog.projects.has(place.project) ? place.project : undefined;
  const changes = useMemo(
    () =>
      all.filter(({ project }) => !scope || project === scope).sort((a, b) =>
        Number(isUrgent(b)) - Number(isUrgent(a))
      ),
    [all, scope],
  );
  const breaking = changes.filter((it) => it.breaking).length;
  return (
    <>
      <p class="tally" role="status">
        {changes.length === 0
          ? "No changes."
          : `${counted(changes.length, "change")}, ${breaking ? numberText(breaking) : "none"} breaking.`}
        {unread.length > 0 && " Some files could not be compared, so a break may be missed."}
      </p>
      {changes.length > 0 && <Table<Change> label="changes" rows={changes} columns={columnsFor(catalog)} />}
      <Section title="New gaps" items={newGaps}>{gapRow}</Section>
      <Section title="Not compared" items={unread.map(({ gap }) => gap)}>{gapRow}</Section>
    </>
  );
}

function gapRow({ message, file, line }: Gap) {
  return [<span>{message}</span>, <code class="place">{file}{line && `:${line}`}</code>];
}

function columnsFor(catalog: Catalog): Column<Change>[] {
  const what = (change: Change) => {
    const entry = entryFor(change, catalog);
    const name = <code>{change.name}</code>;
    return [
      entry ? <EntryLink entry={entry}>{name}</EntryLink> : name,
      change.parent && <small>{` of ${firstFew([change.parent, ...change.otherParents ?? []], 2)}`}</small>,
    ];
  };
  return [
    {
      title: "Change",
      text: ({ change }) => change,
      cell: ({ change }) => <span class={`tag ${TONES[change]}`}>{change}</span>,
      look: "main tight",
    },
    { title: "Kind", text: kindOf, look: "main tight" },
    { title: "What", text: ({ name, parent = "" }) => `${name} ${parent}`, cell: what, look: "main" },
    {
      title: "Breaking",
      text: (it) => it.breaking ? "breaking" : "",
      cell: (it) => it.breaking ? <strong class="breaking">breaking</strong> : undefined,
      look: "tight",
    },
    { title: "Detail", text: detailOf, cell: detailCell, look: "prose" },
    projectColumn(catalog),
    { title: "Where", text: ({ at }) => shortPlace({ evidence: [at] }), look: "code quiet" },
  ];
}

function detailCell(change: Change) {
  const { hits = [] } = change;
  return [
    detailOf(change),
    ...hits.slice(0, MAX_HITS).map(({ how, at }) => <code class="place">{how} at {at.file}:{at.line}</code>),
    hits.length > MAX_HITS && <small>and {hits.length - MAX_HITS} more</small>,
  ];
}
