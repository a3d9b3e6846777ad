/** @jsx h */
/** @jsxFrag Fragment */
import { type ComponentChildren, Fragment, h, useState } from "../preact.ts";
import { numberText } from "./text.ts";

const STEP = 50;

interface Props<T> {
  items: T[];
  /** How many are shown before the user asks for more. */
  first?: number;
  children(item: T): ComponentChildren;
}

/** Rows that are drawn a few at a time. */
export function List<T>({ items, first = 12, children: row }: Props<T>) {
  const [limit, setLimit] = useState(first);
  return (
    <>
      <ul class="rows">{items.slice(0, limit).map((item) => <li>{row(item)}</li>)}</ul>
      {items.length > limit && (
        <button type="button" class="link more" onClick={() => setLimit(limit + STEP)}>
          Show more ({numberText(items.length - limit)} left)
        </button>
      )}
    </>
  );
}

/** A list under a heading that counts it. An empty one shows `none`, or without that nothing. */
export function Section<T>({ title, none, ...list }: Props<T> & { title: string; none?: string }) {
  const { length } = list.items;
  if (length === 0 && !none) return null;
  return (
    <section>
      <h3>{title}{length > 0 && <small aria-hidden="true" class="badge" data-count={numberText(length)} />}</h3>
      {length > 0 ? <List {...list} /> : <p class="none">{none}</p>}
    </section>
  );
}
