import { foldersUpFrom, joinPath } from "../../folder/paths.ts";

const WRAPPERS = new Map([["mvn", "mvnw"], ["gradle", "gradlew"]]);

/** A command of Maven or Gradle through the wrapper that the build brings along, if it does. */
export function withWrapper(command: string, project: string, exists: (file: string) => boolean): string {
  const [tool = "", ...words] = command.split(" ");
  const wrapper = WRAPPERS.get(tool);
  const levels = wrapper ? foldersUpFrom(project).findIndex((it) => exists(joinPath(it, wrapper))) : -1;
  return levels < 0 ? command : [`${"../".repeat(levels) || "./"}${wrapper}`, ...words].join(" ");
}
