// How each project is built, run, tested and linted.
import { filesByProject } from "../../answers/project_kinds.ts";
import { baseName, folderOf, foldersUpFrom, isInside, joinPath, relativeTo } from "../../folder/paths.ts";
import { codeSpan, joinBlocks, table } from "../../formats/markdown.ts";
import { withoutCredentials } from "../../inventory/credentials.ts";
import { isSuspicious } from "../../inventory/guard.ts";
import type { Command, Inventory, Project } from "../../inventory/types.ts";
import { withWrapper } from "../../projects/commands/wrappers.ts";

/** The names of scripts and tasks for each column, the plainest form first. */
const NAMES = {
  Build: [/^build$/, /^(compile|package)$/, /^build[:_-]|:build$/],
  Run: [
    /^(dev|start|serve|run|server|web)$/,
    /^(dev|start|serve|run)(:(?!.*(test|lint))|[_-](dev|local|server|app|api|web|backend|frontend)$)/,
    /^(?!docs?:|db:|test)\w{1,30}:(dev|run|serve)$/,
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
/** The tools that need no script, by the package that brings them. */
const TOOLS: Partial<Record<Purpose, [name: RegExp, command: string, neededFile?: string][]>> = {
  Test: [
    [/^pytest$/, "pytest"],
    [/^rspec(-rails)?$/, "bundle exec rspec"],
    [/^phpunit\/phpunit$/, "vendor/bin/phpunit"],
    [/^django$/i, "python manage.py test", "manage.py"],
    [/^rail(s|ties)$/, "bin/rails test", "test/test_helper.rb"],
  ],
  Lint: [[/^ruff$/, "ruff check"], [/^flake8$/, "flake8"], [/^rubocop(-rails.*)?$/, "bundle exec rubocop"]],
};
/** What runs a Python tool in the project's environment, by the lock file that shows it. */
const LAUNCHERS = [["uv.lock", "uv run"], ["poetry.lock", "poetry run"], ["Pipfile.lock", "pipenv run"]] as const;
const UNITTEST = "python -m unittest discover";
/** With these a line of CI relies on a step before it. */
const AFTER_EARLIER_STEP = / --no-(build|restore)\b/g;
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
    // The root of a Maven or Gradle build runs the tests of its modules.
    const modules = inventory.workspaces.filter(({ path, tool }) => path === project.path && /Maven|Gradle/.test(tool))
      .flatMap(({ members }) => members);
    const hasTests = [project.path, ...modules].some((path) =>
      files.get(path)?.some(({ role, language }) => role === "test" && language)
    );
    const cells = purposes.map((purpose) => {
      const own = defined(project.commands, purpose);
      if (purpose === "Run") return [...new Set([...own, ...startCommands(project)])].slice(0, MAX_PER_CELL);
      if (own.length > 0 || (purpose === "Test" && !hasTests)) return own;
      const found = standard(project, purpose, paths).map((command) => fromReactor(command, project, inventory));
      return found.length === 0 && purpose === "Test" && usesUnittest(project, inventory, paths) ? [UNITTEST] : found;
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
  return [...new Set(found.map(({ command }) => command.replace(AFTER_EARLIER_STEP, "")))].slice(0, MAX_PER_CELL);
}

/** A command-line program counts where it is all that the project has. */
function startCommands({ entryPoints }: Project): string[] {
  return entryPoints.filter(({ type }) => type !== "cli" || entryPoints.length === 1)
    .flatMap(({ command }) => command ?? []);
}

function standard({ path, manifests, dependencies }: Project, purpose: Purpose, paths: Set<string>): string[] {
  const own = manifests.filter((it) => folderOf(it) === path).map(baseName);
  const command = STANDARD.find(([manifest]) => own.some((name) => manifest.test(name)))?.[1][purpose];
  if (command) return [withWrapper(command, path, (file) => paths.has(file))];
  return (TOOLS[purpose] ?? []).flatMap(([name, command, file]) => {
    const dependency = dependencies.find((it) => name.test(it.name));
    if (!dependency || (file && !paths.has(joinPath(path, file)))) return [];
    const isLocked = (lock: string) => foldersUpFrom(path).some((it) => paths.has(joinPath(it, lock)));
    const launcher = dependency.ecosystem === "pypi" && LAUNCHERS.find(([lock]) => isLocked(lock))?.[1];
    return launcher ? `${launcher} ${command}` : command;
  }).slice(0, 1);
}

/** Python's own runner finds the tests of a package. Any sign of pytest speaks against it. */
function usesUnittest({ path }: Project, { technologies, files }: Inventory, paths: Set<string>): boolean {
  return ["tests", "test"].some((folder) => paths.has(joinPath(path, folder, "__init__.py"))) &&
    !technologies.some(({ name }) => name === "pytest") && !files.some((it) => baseName(it.path) === "conftest.py");
}

/** Maven finds the other modules that one needs only from the root of their build. */
function fromReactor(command: string, { path }: Project, { workspaces, links }: Inventory): string {
  const root = workspaces.find(({ tool, members }) => tool === "Maven" && members.includes(path))?.path;
  const needsOthers = links.some(({ from, kind }) => from === path && kind === "imports");
  if (root === undefined || root === path || !isInside(path, root) || !needsOthers) return command;
  const module = relativeTo(path, root);
  return command.replace(/(?<=mvnw?) /, () => ` -f ${module.replace(/[^/]+/g, "..")}/pom.xml -pl ${module} -am `);
}
