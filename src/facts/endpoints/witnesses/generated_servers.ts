// Whether a document is the source of a server, which a build generates or a library makes as it starts.
import { baseName } from "../../../folder/paths.ts";
import { isCode } from "../../../folder/tree/roles.ts";
import type { Tree } from "../../../folder/tree/tree.ts";
import { ownFiles, ownFilesNamed } from "../../../projects/own_files.ts";
import type { ProjectMap } from "../../../projects/project_map.ts";

const BUILD_FILE =
  /^(pom\.xml|build\.gradle(\.kts)?|build\.rs|Makefile|[jJ]ustfile|Taskfile\.ya?ml|package\.json|openapitools\.json|(doc|gen\w*|main|tools)\.go|application\.properties)$|nswag|\.(csproj|sh)$/;
/** Each way to name a generator. Those of https://openapi-generator.tech/docs/generators come first. */
const GENERATOR = new RegExp(
  [
    String.raw`(?:generatorName(?:\.set)?|<language| -[gl]|--generator-name)\W{1,12}[\w-]{2,40}`,
    String.raw`openApiToCSharp\w{1,12}|openapi2cs\w{1,12}|openapi\.generator\.server`,
    String.raw`\b(?:server|client)\(file\(|swagger generate \w{1,12}|oapi-codegen.{0,200}?(?:server|client)`,
  ].join("|"),
  "g",
);
const MAKES_SERVER =
  /spring|jaxrs|server|aspnetcore|[cC]ontroller|vertx-web|python-(flask|fastapi|aiohttp)|php-(slim|laravel|symfony)|axum/;
/** With these, the generator `spring` writes clients. */
const MAKES_SPRING_CLIENT = /spring-(cloud|http-interface)\b(?!-)/;
const SAME_TASK_WITHIN = 1200;
/** Libraries that take their routes from a document at run time. */
const SERVES_DOCUMENT =
  /^(connexion|openapi-backend|fastify-openapi-glue|exegesis(-express)?|oas3?-tools|@oas-tools\/core|swagger-(tools|express-mw)|swaggerize-\w+|hapi-openapi|io\.vertx:vertx-web-(openapi|api-contract)\S*)$/i;
const NAMES_HANDLERS = "x-eov-operation-handler";

/** What the tree does with a document, and in which project. */
export interface Use {
  as: "server" | "client";
  project: string;
}

export function useOf(tree: Tree, map: ProjectMap, document: string): Use | undefined {
  const uses = ownFilesNamed(tree, BUILD_FILE).flatMap((file): Use[] =>
    generatorsOf(tree.text(file, { quietly: true }) ?? "", baseName(document))
      .map((as) => ({ as, project: map.projectOf(file) }))
  );
  return uses.find(({ as }) => as === "server") ?? servedAtRunTime(tree, map, document) ?? uses[0];
}

/** For each mention of a document in a build file, what the nearest generator makes. */
function generatorsOf(text: string, name: string): Use["as"][] {
  const generators = text.includes(name) ? [...text.matchAll(GENERATOR)] : [];
  const uses: Use["as"][] = [];
  for (let at = text.indexOf(name); at >= 0 && generators.length > 0; at = text.indexOf(name, at + 1)) {
    const distance = ({ index }: RegExpExecArray) => Math.abs(index - at);
    const nearest = generators.reduce((a, b) => distance(b) < distance(a) ? b : a);
    if (distance(nearest) > SAME_TASK_WITHIN || /[\w-]/.test(text[at - 1] ?? "")) continue;
    const rest = text.slice(Math.min(at, nearest.index), nearest.index + SAME_TASK_WITHIN).split("</execution>")[0]!;
    uses.push(MAKES_SERVER.test(nearest[0]) && !MAKES_SPRING_CLIENT.test(rest) ? "server" : "client");
  }
  return uses;
}

function servedAtRunTime(tree: Tree, map: ProjectMap, document: string): Use | undefined {
  const textOf = (file: string) => tree.text(file, { quietly: true }) ?? "";
  if (textOf(document).includes(NAMES_HANDLERS)) return { as: "server", project: map.projectOf(document) };
  const serving = map.projects.filter(({ dependencies }) =>
    dependencies.some(({ name }) => SERVES_DOCUMENT.test(name))
  );
  const loads = (project: string) =>
    ownFiles(tree).some((it) =>
      isCode(it) && map.projectOf(it.path) === project && textOf(it.path).includes(baseName(document))
    );
  const found = serving.find(({ path }) => loads(path));
  return found && { as: "server", project: found.path };
}
