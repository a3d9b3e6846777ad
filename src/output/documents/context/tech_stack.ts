import { baseName } from "../../../folder/paths.ts";
import { words } from "../../../formats/inflection.ts";
import { codeSpan, inlineText, joinBlocks, table } from "../../../formats/markdown.ts";
import { CATEGORY } from "../../../inventory/categories.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { FileEntry, Inventory, Technology } from "../../../inventory/types.ts";
import { usesInOrder } from "../../formats/technology_order.ts";
import { codeList } from "../prose.ts";

/** The conventional skill of each family, by a technology's name. */
const FAMILIES: [RegExp, string][] = [
  [/^(React|Next\.js|Remix|Redux|Zustand)/, "react_advanced"],
  [/^(Vue|Nuxt|Pinia)/, "vue_advanced"],
  [/^(Angular|NgRx)/, "angular_advanced"],
  [/^Svelte/, "svelte_advanced"],
  [/^(Python|FastAPI|Flask|Django|Starlette|Litestar|Pydantic|Celery)/, "python_advanced"],
  [/^Spring/, "spring_advanced"],
  [/^(Java$|Kotlin|Quarkus|Micronaut|Ktor|JAX-RS|Dropwizard)/, "java_advanced"],
  [/^(Node\.js|TypeScript|JavaScript|Express|NestJS|Fastify|Koa|Hono)/, "node_advanced"],
  [/^(C#|\.NET|ASP\.NET|Blazor)/, "dotnet_advanced"],
  [/^(Go|Gin|Echo|Chi|Fiber)$/, "go_advanced"],
  [/^(Rust|Axum|Actix|Rocket|Tokio)/, "rust_advanced"],
  [/^(Ruby|Sinatra)/, "ruby_advanced"],
  [/^(PHP$|Laravel|Symfony|Slim)/, "php_advanced"],
  [/^(PostgreSQL|(Microsoft )?SQL Server)$/, "mssql_advanced"],
];
const DATA: string[] = [CATEGORY.database, CATEGORY.orm, CATEGORY.migrations, CATEGORY.cache];

/** The names under which a repository may hold the skill file for a technology, the likeliest first. */
function conventionalNames({ name, category }: Technology): string[] {
  const families = FAMILIES.filter(([pattern]) => pattern.test(name)).map(([, family]) => family);
  return [...families, DATA.includes(category) ? "database" : category.replaceAll(" ", "_")]
    .map((family) => `${family}_skill.md`);
}

/** The user's mapping, else a file with a conventional name, else a skill that names the technology. */
function skillOf(
  technology: Technology,
  { agentComponents }: Inventory,
  named: (fileName: string) => FileEntry[],
  mapping: Record<string, string>,
): string | undefined {
  const name = technology.name.toLowerCase();
  const key = words(technology.name).join(" ");
  const namesIt = (text: string) => ` ${words(text).join(" ")} `.includes(` ${key} `) || text.toLowerCase() === name;
  return Object.entries(mapping).find(([mapped]) => mapped.toLowerCase() === name)?.[1] ??
    conventionalNames(technology).flatMap(named)[0]?.path ??
    agentComponents.find((it) => it.type === "skill" && [it.name, ...it.tags].some(namesIt))?.path;
}

function titleOf(category: string): string {
  return category.replace(/^(?:ci|ui|api|http)\b|^./, (start) => start.toUpperCase());
}

export function techStackText(inventory: Inventory, mapping: Record<string, string>): string {
  const named = memoized((wanted: string) =>
    inventory.files.filter(({ path }) => path.endsWith(wanted) && baseName(path) === wanted)
  );
  const rows = usesInOrder(inventory.technologies).map((uses) => [
    inlineText(uses[0].name),
    codeList(uses.flatMap(({ version }) => version ?? [])) || "—",
    inlineText(uses[0].role),
    titleOf(uses[0].category),
    codeSpan(skillOf(uses[0], inventory, named, mapping) ?? "") || "—",
  ]);
  return joinBlocks([
    "# Tech Stack Reference",
    rows.length > 0 ? table(["Technology", "Version", "Purpose", "Category", "Skill File"], rows) : "None identified.",
    rows.length > 0 && "The setting `skills` maps a technology to a skill file of your own.",
  ]);
}
