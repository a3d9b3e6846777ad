// Hands whole languages to other threads. A language is read alone wherever it is read, so the result is the same.
import type { Settings } from "../../../folder/settings/types.ts";
import type { ScanGap } from "../../../inventory/gaps.ts";
import type { CodeInput, LanguageFacts } from "../read_language.ts";
import type { Job, Report } from "./job.ts";

/** The threads that a host can start. */
export interface Workers {
  /** How many can run beside the scan's own. */
  count: number;
  start(): Promise<Worker>;
}

/** A thread that does one job. */
export interface Worker {
  /** Rejects when the thread dies. */
  run(job: Job): Promise<Report>;
  stop(): void;
}

/** A language of the tree: its place in the list of languages, and what reading it may cost. */
export interface Share {
  index: number;
  name: string;
  files: number;
}

/** Fewer files are read in the time that a thread takes to start. A quick scan only searches the text of most. */
const MIN_FILES = { full: 60, quick: 1500 };
/** Each thread has its own copy of the texts and of the parser. */
const MAX_WORKERS = 3;

/** Starts the workers that are worth it. The languages of one that cannot be started stay with the scan's thread. */
export async function hire(
  workers: Workers,
  all: Share[],
  quick: boolean,
): Promise<{ worker: Worker; shares: Share[] }[]> {
  const starts = shareOut(all, workers.count).filter((it) => filesOf(it) >= MIN_FILES[quick ? "quick" : "full"]).map(
    async (shares) => ({ worker: await workers.start(), shares }),
  );
  return (await Promise.allSettled(starts)).flatMap((it) => it.status === "fulfilled" ? it.value : []);
}

/** The languages for each worker. The scan's own thread is warm, so it keeps the largest and all that are left. */
function shareOut(shares: Share[], count: number): Share[][] {
  const threads = Array.from({ length: 1 + Math.min(count, MAX_WORKERS) }, (): Share[] => []);
  for (const share of shares.toSorted((a, b) => b.files - a.files)) {
    threads.reduce((least, it) => filesOf(it) < filesOf(least) ? it : least).push(share);
  }
  return threads.slice(1);
}

function filesOf(shares: Share[]): number {
  return shares.reduce((sum, { files }) => sum + files, 0);
}

/** What some languages give, read by a worker. Those of one that dies are missing, with a gap. */
export async function delegate(
  worker: Worker,
  shares: Share[],
  { tree, lessons, technologies, quick }: CodeInput,
  settings: Settings,
): Promise<LanguageFacts[]> {
  const languages = shares.map(({ index }) => index);
  const report = await worker.run({ tree: tree.copy(), settings, technologies, quick, languages }).catch(() => {});
  for (const gap of report?.gaps ?? shares.map(({ name }) => lostLanguage(name))) tree.gap(gap);
  lessons.tickAllBut(report?.warnings ?? []);
  return report?.languages ?? [];
}

function lostLanguage(name: string): ScanGap {
  return {
    kind: "internal",
    message: `The thread that read ${name} ended early, so the facts of that code are missing`,
    remedy: "Scan again with the environment variable REPOSCAN_WORKERS=0, or with more memory.",
  };
}
