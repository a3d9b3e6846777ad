// @ts-types="npm:@types/picomatch@4.0.2"
import picomatch from "npm:picomatch@4.0.7";

/** Compiles globs into one test of a path. Dot files match too. */
export function globMatcher(patterns: string | string[]): (path: string) => boolean {
  const matches = picomatch(patterns, { dot: true, windows: false });
  return (path) => matches(path);
}
