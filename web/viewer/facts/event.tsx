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
  const { direction, transport, handler, schema } = event;
  const isSent = direction === "emits";
  const others = trails.otherEndsOf(event);
  return (
    <>
      <Properties of={{ Direction: direction, Transport: transport, Handler: handler && <code>{handler}</code> }} />
      <div class="trees">
        <Section title="Payload" items={schema ? [schema] : []}>
          {(it) => <SchemaTree field={{ name: "payload", schema: it }} startsOpen />}
        </Section>
      </div>
      {isSent ? <Causes title="Sent while handling" target={event} kind="emits" /> : <Effects actor={event} />}
      <Section title={isSent ? "Consumers" : "Senders"} items={others} none="None was found in the scan.">
        {(it) => <FactRow fact={it} />}
      </Section>
    </>
  );
}
