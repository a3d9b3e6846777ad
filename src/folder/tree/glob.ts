// @ts-types="npm:@types/picomatch@4.0.2"
import picomatch from "npm:picomatch@4.0.7";
import { isSafePattern } from "./ignore_rules.ts";

/** Compiles globs into one test of a path. Dot files match too. A glob that could run away matches nothing. */
export function globMatcher(patterns: string | string[]): (path: string) => boolean {
  const usable = [patterns].flat().filter((pattern) => pattern !== "" && isSafePattern(pattern));
  const matches = picomatch(usable, { dot: true, windows: false, noextglob: true });
  return (path) => matches(path);
}

/** The same for a user's globs: a folder's name covers what is in it, and a bare name matches at any depth. */
export function userGlobMatcher(patterns: string[]): (path: string) => boolean {
  return globMatcher(patterns.flatMap((pattern) => {
    const trimmed = pattern.replace(/^\.?\/|\/$/g, "");
    const glob = /\/./.test(pattern) ? trimmed : `**/${trimmed}`;
    return [glob, `${glob}/**`];
  }));
}
