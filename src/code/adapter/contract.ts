// What an adapter can say of an endpoint beyond its path: what it takes, returns and requires.
import type { Body, Evidence, Parameter, Reply, Schema } from "../../inventory/types.ts";
import type { Context } from "./adapter.ts";
import type { Annotation, Declaration, Operand } from "./views.ts";

/** The named schemas of a scan. */
export interface Schemas {
  /** A reference to a schema that is built once for each key, and only if a fact comes to use it. */
  named(declared: { key: string; name: string; site: Evidence }, build: () => Schema): Schema;
  /** What a reference stands for, with the keys beside it. Any other schema is itself. */
  resolve(schema: Schema): Schema;
  /** Reports that a schema is past a limit, and gives what stands in its place. */
  cut(what: string, site: Evidence): Schema;
}

/** A parameter. `toSchema` is asked only where the scan wants schemas; without it, `type` gives the schema. */
export interface Input extends Parameter {
  toSchema?(cx: Context): Schema;
}

/** What a handler's declaration or body says about the request. */
export interface Inputs {
  parameters?: Input[];
  /** The name of the body's type. */
  body?: string;
}

/** An endpoint, as it is put to an adapter. */
export interface Target {
  method: string;
  /** With every prefix. */
  path: string;
  project: string;
  handler: Declaration | undefined;
  /** All on the way, the outermost first. */
  guards: Guard[];
}

/** Each is asked only of what is reported, and the schemas not in a quick scan. */
export interface Contract {
  /** Those that depend on the whole endpoint. They come before the route's `inputs`, and are asked in a quick scan too. */
  parameters?(cx: Context, target: Target): Input[];
  /** Undefined where there is no body. */
  request?(cx: Context, target: Target): Body | undefined;
  responses?(cx: Context, target: Target): Reply[];
  /** What the framework checks for this endpoint, after its guards. */
  checks?(cx: Context, target: Target): Check[];
}

/** Middleware, a dependency or an annotation on the way to a handler, or only its name. */
export type Guard = string | Operand | Annotation | NamedGuard;

/** A value under the name by which a fact shows it, as a wrapper is shown without the handler inside. */
export interface NamedGuard {
  name: string;
  label: string;
  value: Operand;
}

/**
 * What something does with a request that has no credentials: it `requires` them, only `accepts` them, is `unrelated` to
 * them, or `waives` all that came before it.
 */
export type Verdict = "requires" | "accepts" | "waives" | "unrelated" | "unknown";

export interface Check {
  verdict: Verdict;
  /** How a fact shows it. */
  by: string;
  /** True where it speaks for a handler that a library supplies, so that the lack of its code is no doubt. */
  isOfHandler?: boolean;
}

/** What a library knows of authentication, in the projects where its adapter is enabled. */
export interface Security {
  /** The verdict on a guard of this library. Undefined for any other. */
  judge?(guard: Guard, cx: Context, target: Target): Verdict | undefined;
  /** What stands before all guards: global filters, matchers of paths, a fallback policy. */
  before?(cx: Context, target: Target): Check[];
  /** Whether, with these and the guards, each way to protect a route is seen. Without that, no endpoint is `none`. */
  seesAll?: boolean;
}

/** A guard's own name, without its arguments. */
export function nameOfGuard(guard: Guard | Declaration): string {
  return typeof guard === "string" ? /^[^(]*/.exec(guard)![0] : guard.name;
}
