import { words } from "../../../formats/inflection.ts";
import { codeSpan, inlineText, joinBlocks, table } from "../../../formats/markdown.ts";
import { CATEGORY } from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Inventory, Technology } from "../../../inventory/types.ts";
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
];
const DATA: string[] = [CATEGORY.database, CATEGORY.orm, CATEGORY.migrations, CATEGORY.cache];

/** The user's mapping, else a skill of the repository that names the technology, else a conventional name. */
function skillOf(
  { name, category }: Technology,
  { agentComponents }: Inventory,
  mapping: Record<string, string>,
): string {
  const key = words(name).join(" ");
  const mapped = Object.entries(mapping).find(([technology]) => technology.toLowerCase() === name.toLowerCase())?.[1];
  const own = agentComponents.find((it) =>
    it.type === "skill" &&
    [it.name, ...it.tags].some((text) =>
      ` ${words(text).join(" ")} `.includes(` ${key} `) || text.toLowerCase() === name.toLowerCase()
    )
  );
  if (mapped ?? own) return codeSpan(mapped ?? own!.path);
  const family = FAMILIES.find(([pattern]) => pattern.test(name))?.[1] ??
    (DATA.includes(category) ? "database" : category.replaceAll(" ", "_"));
  return `${codeSpan(`${family}_skill.md`)} (absent)`;
}

function titleOf(category: string): string {
  return category.replace(/^(?:ci|ui|api|http)\b|^./, (start) => start.toUpperCase());
}

export function techStackText(inventory: Inventory, mapping: Record<string, string>): string {
  const order: string[] = Object.values(CATEGORY);
  const rows = [...groupBy(inventory.technologies, ({ name }) => name).values()]
    .sort(([a], [b]) => order.indexOf(a!.category) - order.indexOf(b!.category) || (a!.name < b!.name ? -1 : 1))
    .map(([first, ...rest]) => [
      inlineText(first!.name),
      codeList([first!, ...rest].flatMap(({ version }) => version ?? [])) || "—",
      inlineText(first!.role),
      titleOf(first!.category),
      skillOf(first!, inventory, mapping),
    ]);
  return joinBlocks([
    "# Tech Stack Reference",
    rows.length > 0 ? table(["Technology", "Version", "Purpose", "Category", "Skill File"], rows) : "None identified.",
    rows.length > 0 &&
    "A skill file that is marked as absent is a conventional name. The setting `skills` maps a technology to a file of your own.",
  ]);
}
