/** @jsx h */
import { type ComponentChildren, h } from "../preact.ts";

/** Names with their values. One without a value is left out. */
export function Properties({ of }: { of: Record<string, ComponentChildren> }) {
  const given = Object.entries(of).filter(([, value]) => value);
  return given.length === 0
    ? null
    : <dl class="properties">{given.map(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>;
}
