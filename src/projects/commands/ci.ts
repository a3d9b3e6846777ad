// The lines of CI that build, test or lint with a tool directly. A line that calls a script or a task adds nothing:
// those are read where they are defined.
import { foldersUpFrom, isInside, joinPath, relativeTo } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { Data } from "../../formats/data.ts";
import { logicalLines } from "../../formats/lines.ts";
import type { Command } from "../../inventory/types.ts";
import { declaredAt } from "../manifests/manifest.ts";
import type { ProjectMap } from "../project_map.ts";

/** A shell script of a job, and the folder in which it starts. */
interface Step {
  script: Data;
  folder: string;
}

const FORMATS: [RegExp, (data: Data) => Step[]][] = [
  [/(^|\/)\.(github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/, workflowSteps],
  [/(^|\/)\.gitlab-ci\.ya?ml$/, gitlabSteps],
  [/(^|\/)\.circleci\/config\.ya?ml$/, circleSteps],
];

/** What only says where a tool is found. */
const LAUNCHER =
  /^(?:(?:uv|poetry|pipenv) run |bundle exec |npx |bunx |python3? -m |php |bash |sh )?(?:[\w.-]{1,50}\/){0,4}/;
const PURPOSES: [name: string, RegExp][] = [
  [
    "test",
    /^(pytest|tox|nox|rspec|(simple-)?phpunit|pest|jest|vitest|ctest|coverage run|(go|cargo|dotnet|mix|swift|flutter|deno|rails|artisan|playwright|manage\.py) test|cargo nextest|(mvnw?|gradlew?) (.{0,200} )?(test|verify|check)|rake (.{0,200} )?(test|spec)|unittest|(run[_-])?tests?\.sh)( |$)/,
  ],
  [
    "lint",
    /^(ruff|flake8|mypy|pylint|rubocop|phpstan|psalm|eslint|golangci-lint run|go vet|cargo clippy|deno lint|pre-commit run|lint\.sh)( |$)/,
  ],
  [
    "build",
    /^((go|cargo|dotnet|swift) build|(mvnw?|gradlew?) (.{0,200} )?(package|install|build|assemble)|build\.sh)( |$)/,
  ],
];
/** A variable, a substitution or a pipe needs the job around it. */
const NEEDS_THE_JOB = /[$`|<>;%]/;
/** Nobody should run such a line only to build or test. */
const PUBLISHES = / (deploy|publish\w*|release:\w+|sonar\S*|jib\S*)( |$)/;
const MAX_LENGTH = 160;

/** What CI runs in a project, or in a folder above all projects. */
export function ciCommands(tree: Tree, map: ProjectMap, project: string): Command[] {
  const isNearest = (folder: string) =>
    foldersUpFrom(folder).find((it) => it === project || map.projectOf(`${it}/.`) === it) === project;
  return tree.once(allCommands).filter(({ folder }) => isInside(folder, project) && isNearest(folder)).map((
    { folder, ...found },
  ) => folder === project ? found : { ...found, command: `cd ${relativeTo(folder, project)} && ${found.command}` });
}

function allCommands(tree: Tree): (Command & { folder: string })[] {
  return tree.files.filter(({ role }) => role === "config").flatMap(({ path }) => {
    const [pattern, stepsOf] = FORMATS.find(([name]) => name.test(path)) ?? [];
    if (!stepsOf) return [];
    const root = path.replace(pattern!, "") || ".";
    return stepsOf(tree.data(path)).flatMap(({ script, folder }) =>
      commandsIn(script.text ?? "", joinPath(root, folder))
        .filter(({ folder }) => tree.filesBelow(folder).length > 0)
        .map((found) => ({ ...found, ...declaredAt(path, script) }))
    );
  });
}

function commandsIn(script: string, start: string): { name: string; command: string; folder: string }[] {
  let folder = start;
  return logicalLines(script).flatMap(({ text }) => text.split("&&")).flatMap((written) => {
    const command = written.trim().replace(/\s+/g, " ");
    const [, target] = /^(?:cd|pushd) (.+)/.exec(command) ?? [];
    if (target) folder = joinPath(folder, target);
    if (NEEDS_THE_JOB.test(command) || PUBLISHES.test(command) || command.length > MAX_LENGTH) return [];
    const name = PURPOSES.find(([, pattern]) => pattern.test(command.replace(LAUNCHER, "")))?.[0];
    return name ? { name, command, folder } : [];
  });
}

function workflowSteps(workflow: Data): Step[] {
  return workflow.get("jobs").entries.flatMap(([, job]) =>
    job.get("steps").items.map((step) => {
      const places = [step, job.get("defaults", "run"), workflow.get("defaults", "run")];
      return {
        script: step.get("run"),
        folder: places.flatMap((it) => it.get("working-directory").text ?? [])[0] ?? ".",
      };
    })
  );
}

/** A job's lines share one shell, so that a `cd` holds for those after it. */
function gitlabSteps(pipeline: Data): Step[] {
  return pipeline.entries.filter(([name]) => !name.startsWith(".")).map(([, job]) => {
    const lines = [...job.get("before_script").texts.filter((it) => it.startsWith("cd ")), ...job.get("script").texts];
    return { script: new Data(lines.join("\n"), job.get("script").line), folder: "." };
  });
}

function circleSteps(config: Data): Step[] {
  return config.get("jobs").entries.flatMap(([, job]) => {
    const steps = job.get("steps").items;
    // A job starts in the repository's root, unless it checks that out above its working directory.
    const start = job.get("working_directory").text ?? ".";
    const root = steps.flatMap((it) => it.get("checkout", "path").text ?? [])[0] ?? start;
    const home = isInside(start, root) ? relativeTo(start, root) : ".";
    return steps.map((step) => {
      const run = step.get("run");
      const folder = joinPath(home, run.get("working_directory").text ?? ".");
      return { script: run.text === undefined ? run.get("command") : run, folder };
    });
  });
}
