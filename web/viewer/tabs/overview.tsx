/** @jsx h */
import { allFacts } from "../../../src/answers/facts.ts";
import { CATEGORY, isBroker, isDataStore, isFramework } from "../../../src/inventory/categories.ts";
import { groupBy } from "../../../src/inventory/group_by.ts";
import type { Project, Technology } from "../../../src/inventory/types.ts";
import { h, useMemo } from "../preact.ts";
import { Table } from "../table.tsx";
import type { TabProps } from "./tab.ts";

const MAX_LANGUAGES = 6;

/** The figures and the projects. While there is a search, it shows every fact that matches. */
export function Overview(props: TabProps) {
  const { inventory, place, go } = props;
  if (place.query) return <SearchResults {...props} />;
  if (inventory.files.length === 0 && inventory.projects.length === 0) {
    return <p class="empty">There is nothing to report: the folder has no files, or all of them are ignored.</p>;
  }
  const figures = [
    ["endpoints", "Endpoints", inventory.endpoints],
    ["models", "Data models", inventory.models],
    ["events", "Events", inventory.events],
    ["architecture", "Links", inventory.links],
    ["files", "Files", inventory.files],
    ["gaps", "Gaps", inventory.gaps],
  ] as const;
  const names = (
    test: (it: Technology) => boolean,
  ) => [...new Set(inventory.technologies.filter(test).map(({ name }) => name))];
  const groups = [["Frameworks", names(isFramework)], [
    "Stores and brokers",
    names((it) => isDataStore(it) || isBroker(it)),
  ], ["Delivery", names(({ category }) => category === CATEGORY.container || category === CATEGORY.ci)]] as const;
  return (
    <div>
      <div class="figures">
        {figures.map(([tab, label, { length }]) => (
          <button type="button" onClick={() => go({ tab })}>
            <strong>{length.toLocaleString("en")}</strong>
            {label}
          </button>
        ))}
      </div>
      <div class="columns">
        <section>
          <h2>Languages</h2>
          {inventory.languages.slice(0, MAX_LANGUAGES).map(({ name, percent }) => (
            <div class="share">
              <span>{name}</span>
              <i>
                <b style={{ width: `${percent}%` }} />
              </i>
              <span>{percent}%</span>
            </div>
          ))}
        </section>
        <section>
          {groups.filter(([, { length }]) => length > 0).map((
            [title, items],
          ) => [
            <h2 key={title}>{title}</h2>,
            <p class="tags" key="names">{items.map((it) => <span class="tag">{it}</span>)}</p>,
          ])}
        </section>
      </div>
      <h2>Projects</h2>
      <Projects {...props} />
    </div>
  );
}

function Projects({ inventory, go }: TabProps) {
  const [stacks, endpoints] = useMemo(() =>
    [
      groupBy(
        inventory.technologies.filter((it) => isFramework(it) || it.category === CATEGORY.language),
        ({ project }) => project,
      ),
      groupBy(inventory.endpoints, ({ project }) => project),
    ] as const, [inventory]);
  const start = ({ entryPoints }: Project) => entryPoints.find(({ type }) => type === "server") ?? entryPoints[0];
  return (
    <Table<Project>
      label="projects"
      rows={inventory.projects}
      query=""
      onOpen={({ path }) => go({ project: path })}
      columns={[
        { title: "Project", text: ({ path, name }) => path === "." ? name : path, code: true },
        { title: "Stack", text: ({ path }) => stacks.get(path)?.map(({ name }) => name).join(", ") ?? "" },
        {
          title: "Starts with",
          text: (it) => start(it)?.command ?? start(it)?.file.split("/").at(-1) ?? "",
          code: true,
        },
        {
          title: "Endpoints",
          text: ({ path }) => String(endpoints.get(path)?.length ?? "").padStart(endpoints.has(path) ? 6 : 0),
        },
        { title: "Owners", text: ({ owners }) => owners.join(" ") },
      ]}
    />
  );
}

function SearchResults({ inventory, place, open }: TabProps) {
  const facts = useMemo(() => allFacts(inventory), [inventory]);
  return (
    <Table
      label="facts"
      rows={facts}
      query={place.query}
      onOpen={open}
      opens={1}
      columns={[
        { title: "Kind", text: ({ kind }) => kind },
        { title: "Fact", text: ({ title }) => title, code: true },
        {
          title: "Detail",
          text: ({ detail }) => detail,
          cell: ({ detail }) => detail.length > 160 ? `${detail.slice(0, 160)}…` : detail,
        },
        {
          title: "File",
          text: ({ steps }) => steps[0]?.file ?? "",
          code: true,
        },
      ]}
    />
  );
}
