// Every endpoint and call of an Inventory, one a line, for a scan that asks for some of them.
import type { Inventory } from "../../inventory/types.ts";
import { authenticationText } from "./contract_text.ts";
import { placeOf } from "./places.ts";
import { counted, printable } from "./terminal_text.ts";

const MAX_COLUMN = 60;

export function listEndpoints({ endpoints }: Inventory): string {
  const rows = endpoints.map(({ method, path, authentication, evidence }) => [
    `${method} ${path}`,
    placeOf(evidence[0]!),
    authentication ? authenticationText(authentication) : "",
  ]);
  return listed(rows, "endpoint");
}

export function listCalls({ calls = [] }: Inventory): string {
  return listed(
    calls.map(({ method, path, host = "", evidence }) => [`${method} ${path}`, placeOf(evidence[0]!), host]),
    "call",
  );
}

function listed(rows: string[][], noun: string): string {
  const cells = rows.map((row) => row.map(printable));
  const widthOf = (column: number) => cells.reduce((widest, row) => Math.max(widest, row[column]!.length), 0);
  const widths = [0, 1].map((column) => Math.min(MAX_COLUMN, widthOf(column)));
  const lines = cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ").trimEnd());
  return `${[...lines, counted(rows.length, noun)].join("\n")}\n`;
}
