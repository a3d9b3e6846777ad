import type { Evidence } from "../inventory/types.ts";

/** A value from a settings or deployment file. */
export interface ConfiguredValue {
  value: string;
  at: Evidence;
}

/** What the scanned projects' own settings and deployment files say. A secret is never given out. */
export interface Configuration {
  /**
   * A key of a project's settings files (Spring, Quarkus, Micronaut, Ktor, Dropwizard, `appsettings.json`), with `.` or
   * `:` between its parts, matched without regard to case, `-` and `_`. Placeholders in the value are resolved.
   */
  setting(project: string, key: string): ConfiguredValue | undefined;
  /** An environment variable as compose, Kubernetes, a Dockerfile or an `.env` example sets it for a project. */
  environment(project: string, name: string): ConfiguredValue | undefined;
  /** All values of a project's settings files, those of profiles too. */
  settings(project: string): (ConfiguredValue & { key: string })[];
  /** All variables that deployment files and examples give a project. */
  variables(project: string): (ConfiguredValue & { key: string })[];
}
