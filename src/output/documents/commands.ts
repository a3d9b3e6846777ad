// How each project is built, run, tested and linted.
import { filesByProject } from "../../answers/project_kinds.ts";
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../folder/paths.ts";
import { codeSpan, joinBlocks, table } from "../../formats/markdown.ts";
import { withoutCredentials } from "../../inventory/credentials.ts";
import { isSuspicious } from "../../inventory/guard.ts";
import type { Command, Inventory, Project } from "../../inventory/types.ts";

/** The names of scripts and tasks for each column, the plainest form first. */
const NAMES = {
  Build: [/^build$/, /^(compile|package)$/, /^build[:_-]/],
  Run: [
    /^(dev|start|serve|run|server|web)$/,
    /^(dev|start|serve|run)(:(?!.*(test|lint))|[_-](dev|local|server|app|api|web|backend|frontend)$)/,
  ],
  Test: [/^tests?$/, /^(unit|e2e|spec|phpunit|pytest)$|^tests?[:_-](?!watch|debug|ui)|[:_-]tests?$/],
  Lint: [/^lint$/, /^(check|typecheck|vet|phpstan|clippy)$|^lint[:_-](?!fix|staged)|[:_-]lint$/],
};
type Purpose = keyof typeof NAMES;

/** What a toolchain does for any project with its manifest. */
const STANDARD: [manifest: RegExp, Partial<Record<Purpose, string>>][] = [
  [/^go\.mod$/, { Build: "go build ./...", Test: "go test ./...", Lint: "go vet ./..." }],
  [/^Cargo\.toml$/, { Build: "cargo build", Test: "cargo test" }],
  [/^pom\.xml$/, { Build: "mvn package", Test: "mvn test" }],
  [/^build\.gradle(\.kts)?$/, { Build: "gradle build", Test: "gradle test" }],
  [/\.[cf]sproj$/, { Build: "dotnet build", Test: "dotnet test" }],
];
/** The test runners that need no script, by the package that brings them. */
const RUNNERS: [name: RegExp, command: string, neededFile?: string][] = [
  [/^pytest$/, "pytest"],
  [/^rspec(-rails)?$/, "bundle exec rspec"],
  [/^phpunit\/phpunit$/, "vendor/bin/phpunit"],
  [/^django$/i, "python manage.py test", "manage.py"],
  [/^rails$/, "bin/rails test", "test/test_helper.rb"],
];
const WRAPPERS = new Map([["mvn", "mvnw"], ["gradle", "gradlew"]]);
/** The script that `npm init` writes. */
const NO_TEST = /no test specified/;
const MAX_PER_CELL = 2;
const CI_FILE = /(^|\/)\.(github|gitea|forgejo|gitlab|circleci)/;

/** A row for each project that has a command. `loose` are those of the top folder, where that is no project. */
export function commandTable(inventory: Inventory, loose: Command[]): string | false {
  const purposes = Object.keys(NAMES) as Purpose[];
  const files = filesByProject(inventory);
  const paths = new Set(inventory.files.map(({ path }) => path));
  // These did not pass through the Inventory, which guards its own.
  const guarded = loose.filter(({ command }) =>
    withoutCredentials(command) === command && !isSuspicious(command, "default")
  );
  const top = { path: ".", cells: purposes.map((purpose) => defined(guarded, purpose)) };
  const rows = inventory.projects.map((project) => {
    const hasTests = files.get(project.path)!.some(({ role, language }) => role === "test" && language);
    const cells = purposes.map((purpose) => {
      const own = defined(project.commands, purpose);
      if (purpose === "Run") return [...new Set([...own, ...startCommands(project, paths)])].slice(0, MAX_PER_CELL);
      return own.length > 0 || (purpose === "Test" && !hasTests) ? own : standard(project, purpose, paths);
    });
    return { path: project.path, cells };
  });
  const shown = [top, ...rows].filter(({ cells }) => cells.flat().length > 0)
    .map(({ path, cells }) => [codeSpan(path), ...cells.map((it) => it.map(codeSpan).join(", ") || "—")]);
  return shown.length > 0 &&
    joinBlocks(["Each command runs in the folder of its row.", table(["Folder", ...purposes], shown)]);
}

/** A project's scripts and tasks for a purpose, then what its CI runs. */
function defined(commands: Command[], purpose: Purpose): string[] {
  const isFromCi = ({ evidence }: Command) => Number(CI_FILE.test(evidence[0]!.file));
  const usable = commands.filter(({ runs = "" }) => !NO_TEST.test(runs))
    .sort((a, b) => isFromCi(a) - isFromCi(b) || a.command.length - b.command.length);
  const found = NAMES[purpose].flatMap((pattern) => usable.filter(({ name }) => pattern.test(name)));
  return [...new Set(found.map(({ command }) => command))].slice(0, MAX_PER_CELL);
}

/** A command-line program counts where it is all that the project has. */
function startCommands({ path, entryPoints }: Project, paths: Set<string>): string[] {
  return entryPoints.filter(({ type }) => type !== "cli" || entryPoints.length === 1)
    .flatMap(({ command }) => command ? withWrapper(command, path, paths) : []);
}

function standard({ path, manifests, dependencies }: Project, purpose: Purpose, paths: Set<string>): string[] {
  const own = manifests.filter((it) => folderOf(it) === path).map(baseName);
  const command = STANDARD.find(([manifest]) => own.some((name) => manifest.test(name)))?.[1][purpose];
  if (command) return [withWrapper(command, path, paths)];
  const runner = RUNNERS.find(([name, , file]) =>
    dependencies.some((it) => name.test(it.name)) && (!file || paths.has(joinPath(path, file)))
  );
  return purpose === "Test" && runner ? [runner[1]] : [];
}

/** A command of Maven or Gradle through the wrapper that the build brings along, if it does. */
function withWrapper(command: string, project: string, paths: Set<string>): string {
  const [tool = "", ...words] = command.split(" ");
  const wrapper = WRAPPERS.get(tool);
  const levels = wrapper ? foldersUpFrom(project).findIndex((it) => paths.has(joinPath(it, wrapper))) : -1;
  return levels < 0 ? command : [`${"../".repeat(levels) || "./"}${wrapper}`, ...words].join(" ");
}
