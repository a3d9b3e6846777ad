import type { Context, Program } from "../../code/adapter/adapter.ts";
import type { Names, Operand } from "../../code/adapter/views.ts";

export const MIGRATION_PATH = /migrat/i;

/** Calls the `up` that each migration exports, if it uses one of some names, with the tool's object. */
export function runMigrations(program: Program, names: Names, tool: Operand, cx: Context): void {
  for (const file of program.within((it) => MIGRATION_PATH.test(it)).filesUsing(names)) {
    const exported = cx.exportsOf(file);
    const holders = [exported.get("default"), ...exported.entries.map(([, it]) => it)];
    const up = [exported, ...holders].map((it) => it.get("up")).find(({ kind }) => kind === "function");
    void up?.invoke([tool]).kind;
  }
}

/** The scripts in the folders of migrations of some projects. */
export function migrationFiles(projects: string[], cx: Context): string[] {
  const glob = "**/*[mM]igration*/**/*.{js,cjs,mjs,ts,cts,mts}";
  return projects.flatMap((project) => cx.files(project, glob).filter((file) => cx.projectOf(file) === project));
}
