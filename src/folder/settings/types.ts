// The content of `reposcan.json`, `reposcan.yaml` or `reposcan.yml`. `schemas/settings.schema.json` is generated from it.

/** What a folder says about how to scan it. */
export interface Settings {
  /** Globs. When given, only the files that match one are scanned. */
  include?: string[];
  /** Globs of files and folders to leave out. */
  exclude?: string[];
  /** `strict` redacts every value that holds a word which prompt injections use. */
  guard?: "default" | "strict";
  /** The size of the largest file that is read, up to 16,777,216. The default is 1,048,576. */
  maxFileBytes?: number;
  /** What the user corrected in `reposcan context`. */
  corrections?: string[];
  /** The skill file of a technology, for `tech-stack.md`. */
  skills?: Record<string, string>;
  /** For a package, the one with an adapter that it behaves like. */
  aliases?: Record<string, string>;
  /** What the calls and the annotations of some origin declare. */
  rules?: TaughtRule[];
  /** Where routes that are attached at run time are served. */
  mounts?: TaughtMount[];
  /** The values of settings and variables that only a deployment knows. */
  values?: Record<string, string>;
  /** The names of functions, middleware and annotations that authenticate a request. */
  authentication?: string[];
  /** Gaps that are still listed, but do not fail `--strict`. */
  acceptedGaps?: AcceptedGap[];
}

/** A number is the position of an argument. A text is a keyword argument's name, or else the value itself. */
export type Source = number | string;

export interface TaughtRule {
  /** The function or the annotation, after its package, module or class: `@acme/bus.send`. */
  call: string;
  gives: "endpoint" | "request" | "emits" | "consumes";
  /** An event's name. */
  name?: Source;
  /** The path of an endpoint or a request. */
  path?: Source;
  /** Their verb. The default is `ANY` for an endpoint, and `GET` for a request. */
  method?: Source;
  /** What carries an event. The default is `custom`. */
  transport?: string;
}

export interface TaughtMount {
  /** A glob of the files that declare the routes. */
  files: string;
  prefix: string;
}

/** One that leaves out a key accepts every gap that has the other. */
export interface AcceptedGap {
  kind?: string;
  /** A glob. */
  files?: string;
}
