/** @jsx h */
/** @jsxFrag Fragment */
// The ways to lead on to another fact.
import type { Evidence, Fact } from "../../../src/inventory/types.ts";
import type { Entry } from "../catalog/entries.ts";
import { type ComponentChildren, Fragment, h } from "../preact.ts";
import { useView } from "../view.ts";
import { Doubts, Route } from "./tags.tsx";

export function EntryLink({ entry, children }: { entry: Entry; children?: ComponentChildren }) {
  const { go } = useView();
  if (entry.kind === "project") return <ProjectLink path={entry.fact.path} />;
  return (
    <button type="button" class="link" onClick={() => go({ fact: entry.id })}>
      {children ?? <Title entry={entry} />}
    </button>
  );
}

export function FactLink({ fact, children }: { fact: object; children?: ComponentChildren }) {
  return <EntryLink entry={useView().catalog.entryOf(fact)}>{children}</EntryLink>;
}

/** Leads to a project, or another end of a link, on the map. */
export function ProjectLink({ path }: { path: string }) {
  const { catalog, go } = useView();
  if (!catalog.system.members.has(path)) return <>{path}</>;
  return (
    <button
      type="button"
      class="link"
      onClick={() => go({ tab: "architecture", project: path, query: "", fact: "" })}
    >
      {catalog.nameOf(path)}
    </button>
  );
}

export function Title({ entry }: { entry: Entry }) {
  if (entry.kind === "endpoint" || entry.kind === "call") return <Route {...entry.fact} />;
  return ["link", "gap", "technology"].includes(entry.kind) ? <>{entry.title}</> : <code>{entry.title}</code>;
}

export function Place({ at }: { at: Evidence }) {
  return <code class="place">{at.file}:{at.line}</code>;
}

/** A fact in a list: its link, its project, and its line unless another is given. */
export function FactRow({ fact, at, children }: { fact: Fact; at?: Evidence; children?: ComponentChildren }) {
  const { catalog } = useView();
  const entry = catalog.entryOf(fact);
  return (
    <>
      <span>
        <EntryLink entry={entry} /> <Doubts of={fact} /> {children}
      </span>
      {catalog.projects.size > 1 && entry.project && <small class="aside">{catalog.nameOf(entry.project)}</small>}
      <Place at={at ?? fact.evidence[0]!} />
    </>
  );
}
