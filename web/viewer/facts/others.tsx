/** @jsx h */
/** @jsxFrag Fragment */
// The facts that need only a list or two.
import type { Technology } from "../../../src/inventory/types.ts";
import { type Entry, stepsOf } from "../catalog/entries.ts";
import { EntryLink, ProjectLink } from "../parts/links.tsx";
import { Section } from "../parts/list.tsx";
import { Properties } from "../parts/properties.tsx";
import { Fragment, h } from "../preact.ts";
import { forEach, useSliced, type Work } from "../sliced.ts";
import { useView } from "../view.ts";
import { SchemaTree } from "./schema_tree.tsx";

const entryRow = (entry: Entry) => [<EntryLink entry={entry} />, <small class="aside">{entry.kind}</small>];

export function SchemaFacts({ entry: { title, fact } }: { entry: Entry<"schema"> }) {
  const { catalog } = useView();
  const users = catalog.trails.usersOf(title).map((user) => catalog.entryOf(user));
  return (
    <>
      <div class="trees">
        <SchemaTree field={{ name: title, schema: fact }} startsOpen />
      </div>
      <Section title="Used by" items={users}>{entryRow}</Section>
    </>
  );
}

export function TechnologyFacts({ uses }: { uses: Technology[] }) {
  return (
    <>
      <Properties of={{ Category: uses[0]!.category, Role: uses[0]!.role }} />
      <Section title="Used by" items={uses}>
        {({ project, version }) => [<ProjectLink path={project} />, <code class="aside">{version}</code>]}
      </Section>
    </>
  );
}

function* entriesCiting(entries: Entry[], path: string): Work<Entry[]> {
  const found: Entry[] = [];
  yield* forEach(
    entries,
    (entry) => !entry.parent && stepsOf(entry).some(({ file }) => file === path) && found.push(entry),
  );
  return found;
}

export function FileFacts({ entry: { fact: { path, language, role } } }: { entry: Entry<"file"> }) {
  const { catalog } = useView();
  const found = useSliced(() => entriesCiting(catalog.entries, path), [catalog, path]);
  return (
    <>
      <Properties of={{ Role: role, Language: language }} />
      {found && <Section title="Facts" items={found} first={30} none="No fact cites this file.">{entryRow}</Section>}
    </>
  );
}
