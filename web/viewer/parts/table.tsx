/** @jsx h */
import { compareText } from "../../../src/inventory/order.ts";
import { type ComponentChildren, h, useMemo, useState } from "../preact.ts";
import { holdsAll, rootsOf } from "../search/words.ts";
import { forEach, useSliced, type Work } from "../sliced.ts";
import { useView } from "../view.ts";
import { numberText } from "./text.ts";

/** Drawing more rows at once would make each keystroke slow. */
const PAGE_SIZE = 50;

export interface Column<T> {
  title: string;
  /** What is sorted and searched, and shown unless `cell` is given. */
  text(row: T): string;
  cell?(row: T): ComponentChildren;
  /** `code`: in a fixed-width font. `quiet`: of less weight. `main`: the row's heading on a narrow screen. */
  look?: string;
}

function* shownRows<T>(rows: T[], columns: Column<T>[], query: string, sort: string): Work<T[]> {
  const roots = rootsOf(query);
  const sorted = columns.find(({ title }) => title === sort.replace(/^-/, ""));
  if (roots.length === 0 && !sorted) return rows;
  const found: [key: string, row: T][] = [];
  yield* forEach(rows, (row) => {
    if (roots.length > 0 && !holdsAll(columns.map((column) => column.text(row)).join(" "), roots)) return;
    found.push([sorted?.text(row).toLowerCase() ?? "", row]);
  });
  yield;
  const sign = sort.startsWith("-") ? -1 : 1;
  if (sorted) found.sort(([a], [b]) => sign * compareText(a, b));
  yield;
  return found.map(([, row]) => row);
}

/** A tab's table, searched and sorted as the address says. A column that is empty throughout is left out. */
export function Table<T>({ label, rows, columns: all }: { label: string; rows: T[]; columns: Column<T>[] }) {
  const { place: { query, sort }, go } = useView();
  const titles = useMemo(() => all.filter(({ text }) => rows.some((row) => text(row) !== "")).map((it) => it.title), [
    rows,
  ]);
  const columns = all.filter(({ title }) => titles.includes(title));
  const shown = useSliced(() => shownRows(rows, columns, query, sort), [rows, query, sort]);
  const [more, setMore] = useState({ of: shown, limit: PAGE_SIZE });
  const limit = more.of === shown ? more.limit : PAGE_SIZE;
  // Opening a fact changes the address, and need not draw the rows again.
  const body = useMemo(() => shown?.slice(0, limit).map((row) => <Row row={row} columns={columns} />), [shown, limit]);
  if (!shown) return <p class="empty">Searching…</p>;
  if (rows.length === 0) return <p class="empty">No {label} were found.</p>;
  if (shown.length === 0) return <p class="none">No {label} match the search.</p>;

  const header = ({ title }: Column<T>) => (
    <th scope="col" aria-sort={sort === title ? "ascending" : sort === `-${title}` ? "descending" : undefined}>
      <button
        type="button"
        onClick={() =>
          go({ sort: sort === title ? `-${title}` : title })}
      >
        {title}
      </button>
    </th>
  );
  return (
    <div class="table" role="region" aria-label={`Table of ${label}`} tabIndex={0}>
      <table>
        <thead>
          <tr>{columns.map(header)}</tr>
        </thead>
        <tbody>{body}</tbody>
      </table>
      <p class="count">
        {numberText(Math.min(limit, shown.length))} of {numberText(shown.length)} {label}
        {shown.length > limit && (
          <button
            type="button"
            onClick={() => setMore({ of: shown, limit: limit + 2 * PAGE_SIZE })}
          >
            Show more
          </button>
        )}
      </p>
    </div>
  );
}

function Row<T>({ row, columns }: { row: T; columns: Column<T>[] }) {
  return (
    <tr>{columns.map(({ cell, text, look }) => <td class={look}>{cell?.(row) ?? (text(row) || undefined)}</td>)}</tr>
  );
}
