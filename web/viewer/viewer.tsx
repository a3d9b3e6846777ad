/** @jsx h */
import type { Inventory } from "../../src/inventory/types.ts";
import { Bar } from "./bar.tsx";
import { Catalog } from "./catalog/catalog.ts";
import { useComparison } from "./comparison.ts";
import { FactDialog } from "./facts/dialog.tsx";
import { Notice, useMessage } from "./parts/notice.tsx";
import { usePlace } from "./place.ts";
import { type ComponentChildren, h, useEffect, useMemo } from "./preact.ts";
import { useSliced } from "./sliced.ts";
import { Tabs } from "./tabs/tabs.tsx";
import { type ReadLines, ViewContext } from "./view.ts";
import { Jobs } from "./workers/jobs.ts";
import { LayoutEngine } from "./workers/layout_engine.ts";
import { packedWorkersIn } from "./workers/packed.ts";

interface Props {
  inventory: Inventory;
  /** What `loadViewer` gives. */
  viewer: string;
  /** What a page that has the folder adds: buttons for the bar and for its menu, and a message. */
  actions?: ComponentChildren;
  menuItems?: ComponentChildren;
  notice?: ComponentChildren;
  readLines?: ReadLines;
}

/** Shows an Inventory. It knows nothing of folders or scans. */
export function Viewer(props: Props) {
  const catalog = useSliced(() => Catalog.of(props.inventory), [props.inventory]);
  return catalog ? <Ready {...props} catalog={catalog} /> : <p class="empty" role="status">Opening…</p>;
}

function Ready({ catalog, viewer, actions, menuItems, notice, readLines }: Props & { catalog: Catalog }) {
  const [place, go] = usePlace();
  const { message, setMessage, attempt } = useMessage();
  const workers = useMemo(() => packedWorkersIn(viewer), [viewer]);
  const engine = useMemo(() => new LayoutEngine(workers.layout), [workers]);
  const jobs = useMemo(() => new Jobs(workers.jobs, catalog.whole), [workers, catalog]);
  useEffect(() => () => engine.stop(), [engine]);
  useEffect(() => () => void jobs.stop(), [jobs]);
  const comparison = useComparison(jobs);
  const inventory = useMemo(() => catalog.within(place.project), [catalog, place.project]);
  return (
    <ViewContext.Provider value={{ catalog, inventory, place, go, engine, comparison, readLines }}>
      <div class="viewer">
        <Bar {...{ jobs, viewer, attempt, actions, menuItems }} />
        <main>
          {notice}
          <Notice message={message} onDismiss={() => setMessage(undefined)} />
          <Tabs />
        </main>
        {place.fact && <FactDialog />}
      </div>
    </ViewContext.Provider>
  );
}
