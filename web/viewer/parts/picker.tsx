/** @jsx h */
import { h, useMemo } from "../preact.ts";

/** Laying out a longer list would block the page. The search finds the rest. */
const MAX_OPTIONS = 300;

interface Props {
  label: string;
  /** The text for no choice, where that is allowed. */
  none?: string;
  options: [value: string, text: string][];
  value: string;
  onChoose(value: string): void;
}

export function Picker({ label, none, options, value, onChoose }: Props) {
  const listed = useMemo(() => options.slice(0, MAX_OPTIONS).map(([it, text]) => <option value={it}>{text}</option>), [
    options,
  ]);
  const unlisted = options.slice(MAX_OPTIONS);
  const chosen = unlisted.find(([it]) => it === value);
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      {none && <option value="">{none}</option>}
      {listed}
      {chosen && <option value={value}>{chosen[1]}</option>}
      {unlisted.length > 0 && <option disabled>Search for the other {unlisted.length}</option>}
    </select>
  );
}
