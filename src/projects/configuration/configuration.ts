import type { Evidence } from "../../inventory/types.ts";

/** A value from a settings or deployment file. */
export interface ConfiguredValue {
  value: string;
  at: Evidence;
  /** Whether the user's setting `values` gives it. It then outranks the files, and is no assumption. */
  isGiven?: boolean;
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

const PORT_SETTINGS = ["server.port", "quarkus.http.port", "micronaut.server.port", "ktor.deployment.port"];

/** The ports that a project's settings tell it to listen on. */
export function configuredPorts(configuration: Configuration, project: string): { port: number; at: Evidence }[] {
  const named = PORT_SETTINGS.flatMap((key) => configuration.setting(project, key) ?? []);
  const launched = configuration.settings(project).filter(({ key }) => /^profiles\..*\.applicationUrl$/.test(key))
    .flatMap(({ value, at }) => value.split(";").map((url) => ({ value: /:(\d+)/.exec(url)?.[1], at })));
  return [...named, ...launched].map(({ value, at }) => ({ port: Number(value), at })).filter(({ port }) => port > 0);
}
