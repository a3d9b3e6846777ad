// @ts-types="npm:@types/picomatch@4.0.2"
import picomatch from "npm:picomatch@4.0.7";
import { folderOf, isInside } from "../paths.ts";
import { isSafePattern } from "./ignore_rules.ts";
import { PatternIndex } from "./pattern_index.ts";

/** Compiles globs into one test of a path. Dot files match too. A glob that could run away matches nothing. */
export function globMatcher(patterns: string | string[]): (path: string) => boolean {
  const usable = [patterns].flat().filter((pattern) => pattern !== "" && isSafePattern(pattern));
  const matchers: picomatch.Matcher[] = [];
  const matches = (position: number, path: string) =>
    (matchers[position] ??= picomatch(usable[position]!, { dot: true, windows: false, noextglob: true }))(path);
  if (usable.length === 1) return (path) => matches(0, path);
  const index = new PatternIndex(usable);
  return (path) => index.candidates(path).some((position) => matches(position, path));
}

/** The same for a user's globs: a folder's name covers what is in it, and a bare name matches at any depth. */
export function userGlobMatcher(patterns: string[]): (path: string) => boolean {
  return globMatcher(patterns.map(fromRoot).flatMap((glob) => [glob, `${glob}/**`]));
}

/** Whether one of a user's globs can match something in a folder. */
export function reachesInto(patterns: string[], folder: string): boolean {
  return patterns.map((pattern) => fixedFolderOf(`${fromRoot(pattern)}/`))
    .some((fixed) => isInside(folder, fixed) || isInside(fixed, folder));
}

/** The folder that holds all that a glob matches. */
export function fixedFolderOf(glob: string): string {
  return folderOf(glob.split(/[*?[{(!]/, 1)[0]!);
}

function fromRoot(pattern: string): string {
  const trimmed = pattern.replace(/^\.?\/|\/$/g, "");
  return /\/./.test(pattern) ? trimmed : `**/${trimmed}`;
}
