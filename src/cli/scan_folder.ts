import type { FileSystem } from "../fs/file_system.ts";
import type { Host } from "../hosts/host.ts";
import { InputError } from "../inventory/input_error.ts";
import type { Gap, Inventory } from "../inventory/types.ts";
import { type Progress, scan } from "../scan.ts";
import type { ExitStatus, Invocation } from "./command.ts";
import { showProgress } from "./terminal.ts";

/** Opens a folder that the user named, or says why it cannot be scanned. */
export function openUserFolder(host: Host, folder: string): FileSystem {
  const kind = host.kindOf(folder, { followLinks: true });
  if (kind === undefined) throw new InputError(`There is no folder ${folder}.`);
  if (kind !== "directory") throw new InputError(`${folder} is not a folder.`);
  return host.openFolder(folder);
}

/** Scans DIR, or another folder, under the flags that every command takes, with progress and warnings. */
export async function scanFolder({ host, flags, folder: dir }: Invocation, folder = dir): Promise<Inventory> {
  const { include, exclude, guard } = flags;
  const onProgress = ({ phase, done, total }: Progress) =>
    showProgress(host, total > 0 ? `Scanning: ${phase} ${done}/${total}` : `Scanning: ${phase}`);
  try {
    return await scan(openUserFolder(host, folder), { include, exclude, guard, onProgress });
  } finally {
    showProgress(host, "");
  }
}

/** The exit status that `--strict` asks for. */
export function strictStatus({ host, flags }: Invocation, gaps: Gap[]): ExitStatus {
  if (!flags.strict || gaps.length === 0) return 0;
  host.stderr.write(`reposcan: --strict allows no gaps, and the scan has ${gaps.length}.\n`);
  return 1;
}
