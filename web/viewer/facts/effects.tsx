/** @jsx h */
/** @jsxFrag Fragment */
// Effects from both ends: what a handler does, and which handlers reach a model, an event or a call.
import type { Effect } from "../../../src/inventory/types.ts";
import type { Actor, Target } from "../catalog/trails.ts";
import { FactLink, FactRow, Place } from "../parts/links.tsx";
import { Section } from "../parts/list.tsx";
import { Doubts } from "../parts/tags.tsx";
import { Fragment, h } from "../preact.ts";
import { useView } from "../view.ts";

const TONES: Record<Effect["kind"], string> = { reads: "green", writes: "amber", emits: "violet", calls: "blue" };

export function Effects({ actor }: { actor: Actor }) {
  const { effects, unfollowed = [] } = actor;
  const { trails, whole } = useView().catalog;
  if (!effects && !whole.calls) return null;
  const none = !effects
    ? "Its code is not known."
    : unfollowed.length > 0
    ? "None was found."
    : "It touches no model, event or other service.";
  return (
    <>
      <Section title="Effects" items={effects ?? []} none={none}>
        {(effect) => {
          const target = trails.targetOf(effect, actor);
          return [
            <span>
              <span class={`tag ${TONES[effect.kind]}`}>{effect.kind}</span>{" "}
              {target ? <FactLink fact={target} /> : <code>{effect.target}</code>} <Doubts of={effect} />{" "}
              <small>{effect.columns?.join(", ")}</small>
            </span>,
            <Place at={effect.evidence[0]!} />,
          ];
        }}
      </Section>
      <Section title="Calls that could not be followed" items={unfollowed}>{(at) => <Place at={at} />}</Section>
    </>
  );
}

export function Causes(
  { title, target, kind }: { title: string; target: Target; kind: Effect["kind"] },
) {
  const causes = useView().catalog.trails.causesOf(target).filter(({ effect }) => effect.kind === kind);
  return (
    <Section title={title} items={causes}>
      {({ actor, effect }) => (
        <FactRow fact={actor} at={effect.evidence[0]}>
          <small>{effect.columns?.join(", ")}</small>
        </FactRow>
      )}
    </Section>
  );
}
