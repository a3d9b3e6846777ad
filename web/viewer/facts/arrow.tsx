/** @jsx h */
/** @jsxFrag Fragment */
// What an arrow of the map stands for.
import { groupBy } from "../../../src/inventory/group_by.ts";
import type { Call, Fact, Link } from "../../../src/inventory/types.ts";
import { placeOf } from "../../../src/output/formats/places.ts";
import type { Bundle } from "../map/bundles.ts";
import { FactLink, FactRow, Place, ProjectLink } from "../parts/links.tsx";
import { Section } from "../parts/list.tsx";
import { Properties } from "../parts/properties.tsx";
import { Tags } from "../parts/tags.tsx";
import { Fragment, h } from "../preact.ts";
import { useView } from "../view.ts";

/** A project and the libraries that it is built with, whose calls and events are its own at run time. */
function withImports(project: string, links: Link[]): Set<string> {
  const imports = groupBy(links.filter(({ kind }) => kind === "imports"), ({ from }) => from);
  const reached = new Set([project]);
  for (const path of reached) for (const { to } of imports.get(path) ?? []) reached.add(to);
  return reached;
}

export function LinkFacts({ link }: { link: Link }) {
  const { whole: { calls = [], events, links }, projects } = useView().catalog;
  const { from, to, kind, via, evidence } = link;
  // An end that is a folder has no facts of its own: they are those of its project that lie in it.
  const within = new Map([from, to].map((end) => [end, withImports(end, links)]));
  const isAt = (end: string, fact: Fact & { project: string }) =>
    projects.has(end)
      ? within.get(end)!.has(fact.project)
      : fact.evidence.some(({ file }) => file.startsWith(`${end}/`));
  const cited = new Set(evidence.map(placeOf));
  const isCited = (fact: Fact) => fact.evidence.some((at) => cited.has(placeOf(at)));
  const arrives = (call: Call) =>
    call.endpoint?.project === to || call.host === to || (!call.endpoint && isCited(call));
  const requests = kind === "calls" ? calls.filter((it) => isAt(from, it) && arrives(it)) : [];
  const messages = (direction: string, end: string) =>
    kind === "event"
      ? events.filter((it) => it.direction === direction && isAt(end, it) && (via.includes(it.name) || isCited(it)))
      : [];
  const sent = messages("emits", from);
  return (
    <>
      <Properties
        of={{
          From: <ProjectLink path={from} />,
          To: <ProjectLink path={to} />,
          Via: via.length > 0 && sent.length === 0 && <Tags names={via} />,
        }}
      />
      <Section title="Calls" items={requests}>{(it) => <FactRow fact={it} />}</Section>
      <Section title="Sent" items={sent}>{(it) => <FactRow fact={it} />}</Section>
      <Section title="Consumed" items={messages("consumes", to)}>{(it) => <FactRow fact={it} />}</Section>
    </>
  );
}

export function BundleFacts({ bundle: { links, endpoints } }: { bundle: Bundle }) {
  return (
    <>
      <Section title="Links" items={links} first={30}>
        {(it) => [<FactLink fact={it} />, <Place at={it.evidence[0]!} />]}
      </Section>
      <Section title="Endpoints" items={endpoints} first={30}>{(it) => <FactRow fact={it} />}</Section>
    </>
  );
}
