/** @jsx h */
import { filterInventory } from "../../src/answers/filter.ts";
import type { Inventory } from "../../src/inventory/types.ts";
import { renderJson } from "../../src/output/formats/json.ts";
import { download } from "./download.ts";
import { type Chosen, EvidencePanel, type ReadLines } from "./evidence.tsx";
import { usePlace } from "./place.ts";
import { type ComponentChildren, h, useMemo, useState } from "./preact.ts";
import { Architecture } from "./tabs/architecture.tsx";
import { Files } from "./tabs/files.tsx";
import { Components, Endpoints, Events, Gaps, TechStack } from "./tabs/lists.tsx";
import { Models } from "./tabs/models.tsx";
import { Overview } from "./tabs/overview.tsx";

const TABS = [
  { id: "overview", title: "Overview", Panel: Overview },
  { id: "architecture", title: "Architecture", Panel: Architecture },
  { id: "stack", title: "Tech Stack", Panel: TechStack },
  { id: "files", title: "File Tree", Panel: Files },
  { id: "endpoints", title: "API Endpoints", Panel: Endpoints, counts: "endpoints" },
  { id: "models", title: "Data Models", Panel: Models, counts: "models" },
  { id: "events", title: "Events", Panel: Events, counts: "events" },
  { id: "components", title: "Agent Components", Panel: Components, counts: "agentComponents" },
  { id: "gaps", title: "Gaps", Panel: Gaps, counts: "gaps" },
] as const;

interface Props {
  inventory: Inventory;
  /** Further buttons of a page that has the folder. */
  actions?: ComponentChildren;
  notice?: ComponentChildren;
  readLines?: ReadLines;
}

/** Shows an Inventory. It knows nothing of folders or scans. */
export function Viewer({ inventory: whole, actions, notice, readLines }: Props) {
  const [place, go] = usePlace();
  const [chosen, open] = useState<Chosen>();
  const project = whole.projects.some(({ path }) => path === place.project) ? place.project : "";
  const inventory = useMemo(() => project ? filterInventory(whole, { projects: [project] }) : whole, [whole, project]);
  const current = TABS.find(({ id }) => id === place.tab) ?? TABS[0];

  function moveBetweenTabs({ key }: KeyboardEvent) {
    const at = TABS.findIndex((tab) => tab === current);
    const next = TABS.at(({ ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[key] ?? at) % TABS.length)!;
    if (next === current) return;
    go({ tab: next.id });
    document.getElementById(`tab-${next.id}`)!.focus();
  }

  return (
    <div class="viewer">
      <header class="bar">
        <h1>{whole.name}</h1>
        <input
          type="search"
          aria-label="Search all facts"
          placeholder="Search all facts"
          value={place.query}
          onInput={({ currentTarget }) => go({ query: currentTarget.value })}
        />
        {whole.projects.length > 1 && (
          <select
            aria-label="Project"
            value={project}
            onChange={({ currentTarget }) => go({ project: currentTarget.value })}
          >
            <option value="">All projects</option>
            {whole.projects.map(({ path, name }) => <option value={path}>{path === "." ? name : path}</option>)}
          </select>
        )}
        <div class="actions">
          <button type="button" onClick={() => download(`${whole.name}.json`, renderJson(whole))}>Download JSON</button>
          {actions}
        </div>
      </header>
      <main>
        {notice}
        <div role="tablist" aria-label="Views" onKeyDown={moveBetweenTabs}>
          {TABS.map((tab) => (
            <button
              type="button"
              role="tab"
              id={`tab-${tab.id}`}
              aria-selected={tab === current}
              aria-controls="panel"
              tabIndex={tab === current ? 0 : -1}
              onClick={() => go({ tab: tab.id })}
            >
              {tab.title}
              {"counts" in tab && <small aria-hidden="true" data-count={inventory[tab.counts].length} />}
            </button>
          ))}
        </div>
        <div role="tabpanel" id="panel" aria-labelledby={`tab-${current.id}`} tabIndex={0}>
          <current.Panel key={current.id} {...{ inventory, whole, go, open }} place={{ ...place, project }} />
        </div>
      </main>
      {chosen && <EvidencePanel fact={chosen} readLines={readLines} onClose={() => open(undefined)} />}
    </div>
  );
}
