import type { DirectoryEntry } from "../file_system.ts";
import { LAYER_NAME } from "./places.ts";

/** Installed packages, caches and the state of editors: never a project's own work. */
const ALWAYS = new Set(
  `node_modules bower_components jspm_packages __pycache__ site-packages Pods .venv .tox .nox .mypy_cache .pytest_cache
  .ruff_cache .gradle .idea .vscode .vs .next .nuxt .output .svelte-kit .angular .turbo .parcel-cache .terraform .yarn
  .pnpm-store .dart_tool .hg .svn .repo-orchestrator`.split(/\s+/),
);

/** Folders that are output or copies only beside the manifest of the tool that fills them. */
const BESIDE_MANIFEST = new Map<string, RegExp>([
  ["target", /^(Cargo\.toml|pom\.xml|build\.sbt)$/],
  ["bin", /\.(cs|fs|vb)proj$/],
  ["obj", /\.(cs|fs|vb)proj$/],
  ["dist", /^(package\.json|pyproject\.toml|setup\.py|deno\.json)$/],
  ["venv", /^(requirements.*\.txt|pyproject\.toml|setup\.py|Pipfile)$/],
]);

/** The same, for names that people also give to their own folders: these are kept when git tracks them. */
const UNTRACKED_BESIDE_MANIFEST = new Map<string, RegExp>([
  ["build", /^(build\.gradle(\.kts)?|setup\.py)$/],
  ["coverage", /^package\.json$/],
]);

/** Whether a folder holds build output or installed packages, and is not entered. */
export function isSkippedFolder(name: string, siblings: DirectoryEntry[], isTracked: boolean): boolean {
  if (ALWAYS.has(name)) return true;
  const manifest = BESIDE_MANIFEST.get(name) ?? (isTracked ? undefined : UNTRACKED_BESIDE_MANIFEST.get(name));
  return manifest !== undefined && siblings.some((sibling) => manifest.test(sibling.name));
}

const VENDORING_MANIFEST = /^(go\.mod|composer\.json|Cargo\.toml)$/;
const VENDORING_TOOL_FILE = /^(modules\.txt|vendor\.json|autoload\.php|composer)$/;
const NOTE = /^\.|^README/i;

/** Whether a package manager filled a `vendor` folder. It puts each package in a folder, and no files beside these. */
export function holdsInstalledPackages(entries: DirectoryEntry[], siblings: DirectoryEntry[]): boolean {
  if (!siblings.some(({ name }) => VENDORING_MANIFEST.test(name))) return false;
  const isOwn = ({ name, kind }: DirectoryEntry) => kind === "file" ? !NOTE.test(name) : LAYER_NAME.test(name);
  return entries.some(({ name }) => VENDORING_TOOL_FILE.test(name)) || !entries.some(isOwn);
}
