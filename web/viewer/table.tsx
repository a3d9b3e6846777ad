/** @jsx h */
import { compareText } from "../../src/inventory/order.ts";
import { type ComponentChildren, h, useMemo, useState } from "./preact.ts";

/** Drawing more rows at once would make each keystroke slow. */
const PAGE_SIZE = 100;

export interface Column<T> {
  title: string;
  /** What is sorted and searched, and shown unless `cell` is given. */
  text(row: T): string;
  cell?(row: T): ComponentChildren;
  /** Shown in a fixed-width font. */
  code?: boolean;
}

interface Props<T> {
  label: string;
  rows: T[];
  columns: Column<T>[];
  query: string;
  /** Makes the cell of the column at `opens` a button. */
  onOpen?(row: T): void;
  opens?: number;
}

/** Whether a text holds every word of a query. */
export function matcher(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.length === 0 || (text = text.toLowerCase(), words.every((word) => text.includes(word)));
}

/** A table that the search filters, and that sorts by any column. A column that is empty throughout is left out. */
export function Table<T>({ label, rows, columns: all, query, onOpen, opens = 0 }: Props<T>) {
  const [order, setOrder] = useState<{ title: string; sign: number }>();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const columns = all.filter((column) => rows.some((row) => column.text(row) !== ""));
  const shown = useMemo(() => {
    const matches = matcher(query);
    const found = query ? rows.filter((row) => matches(all.map((column) => column.text(row)).join(" "))) : rows;
    const sorted = all.find(({ title }) => title === order?.title);
    return sorted
      ? found.map((row) => [sorted.text(row).toLowerCase(), row] as const).sort(([a], [b]) =>
        order!.sign * compareText(a, b)
      ).map(([, row]) => row)
      : found;
  }, [rows, query, order]);
  if (shown.length === 0) {
    return <p class="empty">{rows.length === 0 ? `No ${label} were found.` : `No ${label} match the search.`}</p>;
  }

  const header = ({ title }: Column<T>) => (
    <th scope="col" aria-sort={order?.title !== title ? undefined : order.sign > 0 ? "ascending" : "descending"}>
      <button
        type="button"
        onClick={() =>
          setOrder({ title, sign: order?.title === title ? -order.sign : 1 })}
      >
        {title}
      </button>
    </th>
  );
  const cell = (row: T, column: Column<T>) => {
    const content = column.cell?.(row) ?? column.text(row);
    return (
      <td class={column.code ? "code" : undefined}>
        {onOpen && column === all[opens]
          ? <button type="button" class="link" onClick={() => onOpen(row)}>{content}</button>
          : content}
      </td>
    );
  };
  return (
    <div class="table" role="region" aria-label={`Table of ${label}`} tabIndex={0}>
      <table>
        <thead>
          <tr>{columns.map(header)}</tr>
        </thead>
        <tbody>{shown.slice(0, limit).map((row) => <tr>{columns.map((column) => cell(row, column))}</tr>)}</tbody>
      </table>
      <p class="count">
        {Math.min(limit, shown.length)} of {shown.length} {label}{" "}
        {shown.length > limit && <button type="button" onClick={() => setLimit(limit + PAGE_SIZE)}>Show more</button>}
      </p>
    </div>
  );
}
