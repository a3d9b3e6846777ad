// https://docs.spring.io/spring-boot/reference/actuator/endpoints.html#actuator.endpoints.exposing
import type { Context } from "../../code/adapter/adapter.ts";
import type { Evidence } from "../../inventory/types.ts";
import { listedIn } from "./modules.ts";

const STARTER = "spring-boot-starter-actuator";
const EXPOSURE = "management.endpoints.web.exposure";

function declarationOf(project: string, cx: Context): Evidence | undefined {
  return cx.files(project, "{pom.xml,build.gradle,build.gradle.kts}").flatMap((file) => {
    const index = cx.text(file).split("\n").findIndex((line) => /starter.actuator/i.test(line));
    return index < 0 ? [] : { file, line: index + 1 };
  })[0];
}

/** Which of them exist also depends on beans, on the classpath and on the version, so they are a gap and no endpoints. */
export function reportActuator(project: string, cx: Context): void {
  if (cx.dependency(project, new RegExp(`:${STARTER}$`)) === undefined) return;
  const site = cx.settings(project, /^management\.endpoints\.web\.exposure\.include/)[0]?.at ??
    declarationOf(project, cx);
  const [included, excluded] = ["include", "exclude"].map((it) => listedIn(project, `${EXPOSURE}.${it}`, cx));
  const exposed = (included!.length > 0 ? included! : ["health"]).filter((it) =>
    /^(\*|[\w-]+)$/.test(it) && !excluded!.includes(it)
  );
  const isOff = excluded!.includes("*") || cx.setting(project, "management.server.port") === "-1";
  if (!site || isOff) return;
  const base = cx.setting(project, "management.endpoints.web.base-path") ?? "/actuator";
  const which = exposed.includes("*") ? "all" : exposed.join(", ") || "those that a setting names";
  cx.gap("routes in a library", `The routes of Spring Boot Actuator below ${base} (${which}) are not listed`, site);
}
