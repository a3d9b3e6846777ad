import type { Context, Program } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";

export const MIGRATION_PATH = /migrat/i;

/** Calls the `up` that each migration exports, if its text matches, with the tool's object. */
export function runMigrations(program: Program, pattern: RegExp, tool: Operand, cx: Context): void {
  for (const file of program.filesMentioning(pattern).filter((it) => MIGRATION_PATH.test(it))) {
    const exported = cx.exportsOf(file);
    const holders = [exported.get("default"), ...exported.entries.map(([, it]) => it)];
    const up = [exported, ...holders].map((it) => it.get("up")).find(({ kind }) => kind === "function");
    void up?.invoke([tool]).kind;
  }
}
