/** @jsx h */
import type { Format } from "../../src/output/formats/render.ts";
import { download } from "./download.ts";
import { Menu } from "./parts/menu.tsx";
import { Picker } from "./parts/picker.tsx";
import { type ComponentChildren, h, useMemo } from "./preact.ts";
import { useView } from "./view.ts";
import type { Jobs } from "./workers/jobs.ts";

const FILES: Record<Format, [label: string, ending: string]> = {
  json: ["JSON", "json"],
  html: ["this view as HTML", "html"],
  summary: ["the summary", "txt"],
  markdown: ["Markdown", "md"],
  mermaid: ["Mermaid", "mmd"],
  csv: ["CSV", "csv"],
  openapi: ["OpenAPI", "openapi.json"],
  backstage: ["the Backstage catalog", "catalog-info.yaml"],
};

interface Props {
  jobs: Jobs;
  viewer: string;
  attempt(work: () => Promise<unknown>): void;
  actions?: ComponentChildren;
  menuItems?: ComponentChildren;
}

/** The top of the page: the search, the choice of a project, and the downloads. */
export function Bar({ jobs, viewer, attempt, actions, menuItems }: Props) {
  const { catalog, place, go } = useView();
  const { name, projects } = catalog.whole;
  const options = useMemo(() => projects.map(({ path }): [string, string] => [path, catalog.nameOf(path)]), [catalog]);
  const downloadButton = (format: Format) => {
    const [label, ending] = FILES[format];
    const save = async () => download(`${name}.${ending}`, await jobs.render(format, viewer));
    return <button type="button" onClick={() => attempt(save)}>Download {label}</button>;
  };
  return (
    <header class="bar">
      <h1>{name}</h1>
      <input
        type="search"
        aria-label="Search all facts"
        placeholder="Search all facts"
        value={place.query}
        onInput={({ currentTarget }) => go({ query: currentTarget.value })}
      />
      {projects.length > 1 && (
        <Picker
          label="Project"
          none="All projects"
          options={options}
          value={catalog.projects.has(place.project) ? place.project : ""}
          onChoose={(project) => go({ project, model: "" })}
        />
      )}
      <div class="actions">
        {downloadButton("json")}
        {actions}
        <Menu label="More">
          {(Object.keys(FILES) as Format[]).filter((format) => format !== "json").map(downloadButton)}
          {menuItems}
        </Menu>
      </div>
    </header>
  );
}
