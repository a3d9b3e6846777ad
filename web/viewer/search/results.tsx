/** @jsx h */
import type { Entry, Kind } from "../catalog/entries.ts";
import { EntryLink } from "../parts/links.tsx";
import { List } from "../parts/list.tsx";
import { counted, shortened } from "../parts/text.ts";
import { h } from "../preact.ts";
import { useSliced } from "../sliced.ts";
import { useView } from "../view.ts";
import { search } from "./search.ts";

/** Every fact that matches the search, but for the kind that the tab lists itself. */
export function SearchResults({ except }: { except?: Kind }) {
  const { catalog, place: { query, project } } = useView();
  const scope = catalog.projects.has(project) ? project : undefined;
  const admits = (entry: Entry) => entry.kind !== except && (!scope || (entry.project ?? scope) === scope);
  const found = useSliced(() => search(catalog.entries, query, admits), [catalog, query, scope, except]);
  if (!found) return <p class="empty">Searching…</p>;
  if (found.length === 0) return except ? null : <p class="empty">No fact matches the search.</p>;
  return (
    <section class="results" aria-label="Search results">
      <h2>{counted(found.length, except ? "other fact" : "fact")}{scope && ` of ${catalog.nameOf(scope)}`}</h2>
      <List key={query} items={found} first={30}>
        {(entry) => [
          <span class="kind">{entry.kind}</span>,
          <span>
            <EntryLink entry={entry} /> <small>{shortened(entry.detail, 120)}</small>
          </span>,
          catalog.projects.size > 1 && entry.project && <small class="aside">{catalog.nameOf(entry.project)}</small>,
        ]}
      </List>
    </section>
  );
}
