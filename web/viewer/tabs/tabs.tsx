/** @jsx h */
/** @jsxFrag Fragment */
import type { Inventory } from "../../../src/inventory/types.ts";
import type { Kind } from "../catalog/entries.ts";
import { numberText } from "../parts/text.ts";
import { type ComponentChildren, Fragment, h, useEffect } from "../preact.ts";
import { SearchResults } from "../search/results.tsx";
import { useView } from "../view.ts";
import { Architecture } from "./architecture.tsx";
import { Compare } from "./compare.tsx";
import { Endpoints } from "./endpoints.tsx";
import { Files } from "./files.tsx";
import { Components, Events, Gaps, TechStack } from "./lists.tsx";
import { Models } from "./models.tsx";
import { Overview } from "./overview.tsx";

interface Tab {
  id: string;
  title: string;
  Panel(): ComponentChildren;
  /** The kind of fact that it searches itself. */
  lists?: Kind;
  counts?: keyof Inventory & ("endpoints" | "models" | "events" | "agentComponents" | "gaps");
}

const TABS: Tab[] = [
  { id: "overview", title: "Overview", Panel: Overview },
  { id: "architecture", title: "Architecture", Panel: Architecture, lists: "link" },
  { id: "stack", title: "Tech Stack", Panel: TechStack, lists: "technology" },
  { id: "files", title: "File Tree", Panel: Files, lists: "file" },
  { id: "endpoints", title: "API Endpoints", Panel: Endpoints, lists: "endpoint", counts: "endpoints" },
  { id: "models", title: "Data Models", Panel: Models, lists: "model", counts: "models" },
  { id: "events", title: "Events", Panel: Events, lists: "event", counts: "events" },
  { id: "components", title: "Agent Components", Panel: Components, lists: "component", counts: "agentComponents" },
  { id: "gaps", title: "Gaps", Panel: Gaps, lists: "gap", counts: "gaps" },
  { id: "compare", title: "Compare", Panel: Compare },
];

/** The tabs and the open one's panel, below which a search shows the facts of other kinds. */
export function Tabs() {
  const { inventory, place, go } = useView();
  const current = TABS.find(({ id }) => id === place.tab) ?? TABS[0]!;
  const buttonOf = ({ id }: Tab) => document.getElementById(`tab-${id}`)!;
  useEffect(() => buttonOf(current).scrollIntoView({ block: "nearest", inline: "center" }), [current]);

  function moveBetweenTabs({ key }: KeyboardEvent) {
    const at = TABS.indexOf(current);
    const next = TABS.at(({ ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[key] ?? at) % TABS.length)!;
    if (next === current) return;
    go({ tab: next.id });
    buttonOf(next).focus();
  }

  return (
    <>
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
            {tab.counts && (
              <small aria-hidden="true" class="badge" data-count={numberText(inventory[tab.counts].length)} />
            )}
          </button>
        ))}
      </div>
      <div role="tabpanel" id="panel" aria-labelledby={`tab-${current.id}`} tabIndex={0}>
        <current.Panel key={current.id} />
        {place.query.trim() && <SearchResults key={`results ${current.id}`} except={current.lists} />}
      </div>
    </>
  );
}
