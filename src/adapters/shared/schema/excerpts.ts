// Django and EF Core write their migrations from the entities, by the hundred. Those that only add repeat what the
// entities say, so one is read only if it removes something, or may bring back what an entity still maps.
import type { Context } from "../../../code/adapter/adapter.ts";
import { memoized } from "../../../inventory/memoized.ts";
import { type PlainChange, plainSteps, type Step } from "./changes.ts";
import { History } from "./history.ts";

/** The migrations of one database. */
export interface Series {
  /** In their order. */
  files: string[];
  /** The files that drop or rename something, or run SQL. */
  removing: Set<string>;
  /** The names of the columns that entities map, by table. */
  mapped: Map<string, string[]>;
  read(file: string): Step[];
}

/** Reports the steps of the migrations that can matter. */
export function replayExcerpt({ files, removing, mapped, read }: Series, cx: Context): void {
  const stepsByFile = new Map(files.filter((file) => removing.has(file)).map((file) => [file, read(file)]));
  const plainStepsOf = memoized((step: Step) => plainSteps(step));
  // Each round reads twice as many as the last, so that a long series is replayed a few times only.
  for (let count = 1;; count *= 2) {
    const start = firstDisputed(files.map((file) => stepsByFile.get(file)?.flatMap(plainStepsOf) ?? []), mapped);
    const unread = files.slice(start).filter((file) => !stepsByFile.has(file));
    if (unread.length === 0) break;
    for (const file of unread.slice(0, count)) stepsByFile.set(file, read(file));
  }
  for (const file of files) {
    for (const { change, at } of stepsByFile.get(file) ?? []) cx.migrate(change, at, { file, isExcerpt: true });
  }
}

/** The position of the first migration that removes for good what an entity maps. Past the end where there is none. */
function firstDisputed(migrations: Step<PlainChange>[][], mapped: Series["mapped"]): number {
  const history = new History();
  const positions = new Map<Step["at"], number>();
  for (const [position, steps] of migrations.entries()) {
    for (const { change, at } of steps) {
      positions.set(at, position);
      history.apply(change, at);
    }
  }
  const disputed = [...mapped].flatMap(([table, columns]) => {
    const past = history.of(table);
    return past?.removal ?? columns.flatMap((name) => past?.removedColumns.get(name.toLowerCase()) ?? []);
  });
  return disputed.reduce((first, { at }) => Math.min(first, positions.get(at)!), migrations.length);
}
