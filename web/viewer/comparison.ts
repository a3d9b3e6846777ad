import type { InventoryDiff } from "../../src/answers/diff/types.ts";
import { useEffect, useState } from "./preact.ts";
import type { Jobs } from "./workers/jobs.ts";

/** The saved inventory that the shown one is compared with. */
export interface Other {
  file: File;
  isNewer: boolean;
}

export interface Comparison {
  other?: Other;
  /** Both are absent while the work goes on. */
  diff?: InventoryDiff;
  error?: string;
  compareWith(other: Other | undefined): void;
}

export function useComparison(jobs: Jobs): Comparison {
  const [other, compareWith] = useState<Other>();
  const [outcome, setOutcome] = useState<Pick<Comparison, "other" | "diff" | "error">>({});
  useEffect(() => {
    if (!other) return;
    let isWanted = true;
    jobs.compare(other.file, other.isNewer)
      .then((diff) => ({ diff }), ({ message }: Error) => ({ error: message }))
      .then((result) => isWanted && setOutcome({ other, ...result }));
    return () => void (isWanted = false);
  }, [jobs, other]);
  return { ...outcome.other === other && outcome, other, compareWith };
}
