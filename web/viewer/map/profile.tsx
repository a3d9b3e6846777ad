/** @jsx h */
import { LINK_VERBS } from "../../../src/answers/facts.ts";
import type { DataModel, Inventory, Link } from "../../../src/inventory/types.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { FactLink } from "../parts/links.tsx";
import { Section } from "../parts/list.tsx";
import { Properties } from "../parts/properties.tsx";
import { AuthenticationTag, Tags } from "../parts/tags.tsx";
import { counted, shortPlace } from "../parts/text.ts";
import { h, useMemo } from "../preact.ts";
import { useView } from "../view.ts";
import { labelOf } from "./draw_map.ts";
import { isOutside, type Member } from "./system.ts";

/** A project's own models, and those of others that its handlers read or write. */
function modelsOf({ models, endpoints, events }: Inventory, { trails }: Catalog): DataModel[] {
  const touched = [...endpoints, ...events].flatMap((actor) => trails.modelsTouchedBy(actor));
  return [...new Set([...models, ...touched])];
}

/** What there is to know of the chosen box. */
export function Profile({ member, links }: { member: Member; links: Link[] }) {
  const { catalog, inventory } = useView();
  const project = catalog.projects.get(member.id);
  const models = useMemo(() => project ? modelsOf(inventory, catalog) : [], [inventory]);
  const incoming = links.filter(({ to }) => to === member.id);
  const linkRow = (end: "from" | "to") => (link: Link) => [
    <span>
      <FactLink fact={link}>{catalog.nameOf(link[end])}</FactLink>{" "}
      <small>{labelOf(link) ?? LINK_VERBS[link.kind]}</small>
    </span>,
    <code class="aside clipped" title={link.evidence[0]!.file}>{shortPlace(link)}</code>,
  ];
  return (
    <section class="profile" aria-labelledby="profile-title">
      <h2 id="profile-title">{member.label}</h2>
      {project?.description && <p>{project.description}</p>}
      <Properties
        of={{
          Folder: !isOutside(member) && <code>{member.id}</code>,
          Owners: project && (member.owners.length > 0 ? <Tags names={member.owners} /> : "None is named"),
        }}
      />
      <div class="cards">
        <Section
          title={isOutside(member) ? "Used by" : "Callers"}
          items={incoming.filter(({ kind }) => kind !== "imports")}
          none="None was found."
        >
          {linkRow("from")}
        </Section>
        <Section title="Depends on" items={links.filter(({ from }) => from === member.id)}>{linkRow("to")}</Section>
        <Section title="Imported by" items={incoming.filter(({ kind }) => kind === "imports")}>
          {linkRow("from")}
        </Section>
        <Section title="Endpoints" items={member.endpoints}>
          {(it) => [
            <FactLink fact={it} />,
            <span class="aside">
              <AuthenticationTag endpoint={it} />
            </span>,
          ]}
        </Section>
        <Section title="Models" items={models}>
          {(it) => [<FactLink fact={it} />, <small class="aside">{counted(it.columns.length, "column")}</small>]}
        </Section>
        <Section title="Events" items={project ? inventory.events : []}>
          {(it) => [<FactLink fact={it} />, <small class="aside">{it.direction}</small>]}
        </Section>
      </div>
    </section>
  );
}
