import { bunLock, bunLockb } from "./bun_lock.ts";
import { cargoLock } from "./cargo_lock.ts";
import { composerLock } from "./composer_lock.ts";
import { denoLock } from "./deno_lock.ts";
import { gemfileLock } from "./gemfile_lock.ts";
import { gradleLockfile } from "./gradle_lockfile.ts";
import type { LockFormat } from "./lock_format.ts";
import { npmShrinkwrapJson, packageLockJson } from "./package_lock_json.ts";
import { packagesLockJson } from "./packages_lock_json.ts";
import { pipfileLock } from "./pipfile_lock.ts";
import { pnpmLockYaml } from "./pnpm_lock_yaml.ts";
import { poetryLock } from "./poetry_lock.ts";
import { uvLock } from "./uv_lock.ts";
import { yarnLock } from "./yarn_lock.ts";

/** Every kind of lock file. */
export const LOCK_FORMATS: LockFormat[] = [
  npmShrinkwrapJson,
  packageLockJson,
  yarnLock,
  pnpmLockYaml,
  bunLock,
  bunLockb,
  denoLock,
  poetryLock,
  uvLock,
  pipfileLock,
  cargoLock,
  gemfileLock,
  composerLock,
  packagesLockJson,
  gradleLockfile,
];
