/** @jsx h */
/** @jsxFrag Fragment */
import type { MessageEvent } from "../../../src/inventory/types.ts";
import { FactRow } from "../parts/links.tsx";
import { Section } from "../parts/list.tsx";
import { Properties } from "../parts/properties.tsx";
import { Fragment, h } from "../preact.ts";
import { useView } from "../view.ts";
import { Causes, Effects } from "./effects.tsx";
import { SchemaTree } from "./schema_tree.tsx";

export function EventFacts({ event }: { event: MessageEvent }) {
  const { trails } = useView().catalog;
  const { name, direction, transport, handler, schema, project } = event;
  const isSent = direction === "emits";
  // What stays inside a process has nothing to do with its namesake in another.
  const canMeet = (other: MessageEvent) =>
    other.project === project || ![transport, other.transport].includes("in-process");
  const others = trails.eventsNamed(name, isSent ? "consumes" : "emits").filter(canMeet);
  return (
    <>
      <Properties of={{ Direction: direction, Transport: transport, Handler: handler && <code>{handler}</code> }} />
      <div class="trees">
        <Section title="Payload" items={schema ? [schema] : []}>
          {(it) => <SchemaTree field={{ name: "payload", schema: it }} startsOpen />}
        </Section>
      </div>
      {isSent
        ? <Causes title="Sent while handling" target={event} kind="emits" />
        : <Effects actor={event} project={project} />}
      <Section title={isSent ? "Consumers" : "Senders"} items={others} none="None of this name was found in the scan.">
        {(it) => <FactRow fact={it} />}
      </Section>
    </>
  );
}
