/** @jsx h */
import { CATEGORY, isBroker, isDataStore, isFramework, isLanguage } from "../../../src/inventory/categories.ts";
import { groupBy } from "../../../src/inventory/group_by.ts";
import type { Project, Technology } from "../../../src/inventory/types.ts";
import { h, useMemo } from "../preact.ts";
import { ProjectLink } from "../parts/links.tsx";
import { Table } from "../parts/table.tsx";
import { Tags } from "../parts/tags.tsx";
import { numberText } from "../parts/text.ts";
import { useView } from "../view.ts";

const MAX_LANGUAGES = 6;

/** The figures and the projects. A search takes their place. */
export function Overview() {
  const { inventory, place, go } = useView();
  if (place.query.trim()) return null;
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
  const names = (test: (it: Technology) => boolean) => [
    ...new Set(inventory.technologies.filter(test).map(({ name }) => name)),
  ];
  const groups = Object.entries({
    "Frameworks": names(isFramework),
    "Stores and brokers": names((it) => isDataStore(it) || isBroker(it)),
    "Delivery": names(({ category }) => category === CATEGORY.container || category === CATEGORY.ci),
  }).filter(([, items]) => items.length > 0);
  const description = inventory.projects.length === 1 ? inventory.projects[0]!.description : undefined;
  return (
    <div>
      {description && <p class="lead">{description}</p>}
      <div class="figures">
        {figures.map(([tab, label, { length }]) => (
          <button type="button" onClick={() => go({ tab })}>
            <strong>{numberText(length)}</strong>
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
          {groups.map(([title, items]) => [<h2 key={title}>{title}</h2>, <Tags names={items} />])}
        </section>
      </div>
      <h2>Projects</h2>
      <Projects />
    </div>
  );
}

function Projects() {
  const { catalog, inventory } = useView();
  const stacks = useMemo(
    () => groupBy(inventory.technologies.filter((it) => isFramework(it) || isLanguage(it)), ({ project }) => project),
    [inventory],
  );
  const endpoints = useMemo(() => groupBy(inventory.endpoints, ({ project }) => project), [inventory]);
  const start = ({ entryPoints }: Project) => entryPoints.find(({ type }) => type === "server") ?? entryPoints[0];
  return (
    <Table<Project>
      label="projects"
      rows={inventory.projects}
      columns={[
        {
          title: "Project",
          text: ({ path }) => catalog.nameOf(path),
          cell: ({ path }) => <ProjectLink path={path} />,
          look: "main",
        },
        { title: "Folder", text: ({ path }) => path === "." ? "" : path, look: "code quiet" },
        { title: "Stack", text: ({ path }) => stacks.get(path)?.map(({ name }) => name).join(", ") ?? "" },
        {
          title: "Starts with",
          text: (it) => start(it)?.command ?? start(it)?.file.split("/").at(-1) ?? "",
          look: "code",
        },
        {
          title: "Endpoints",
          text: ({ path }) => String(endpoints.get(path)?.length ?? "").padStart(endpoints.has(path) ? 6 : 0),
          look: "tight endpoints",
        },
        { title: "Owners", text: ({ owners }) => owners.join(" ") },
      ]}
    />
  );
}
