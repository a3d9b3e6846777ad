// The completion checklist of the stack inventory, and the versions that it asks for.
import { isFramework, isLanguage } from "../../../inventory/categories.ts";
import type { Inventory, Runtime } from "../../../inventory/types.ts";
import { namesOf } from "../prose.ts";

/** One of the five checks. `missing` names what keeps it from being met. */
export interface Check {
  text: string;
  missing: string[];
}

/** The runtimes that give each language its version. */
const RUNTIMES: Record<string, string[]> = {
  "JavaScript": ["Node.js", "Bun", "Deno"],
  "C#": [".NET", ".NET SDK"],
  "Kotlin": ["Java"],
};
const IMAGES: Record<string, string> = {
  node: "Node.js",
  python: "Python",
  golang: "Go",
  ruby: "Ruby",
  php: "PHP",
  rust: "Rust",
};

/** The constraints on a language: from manifests and version files, else from the tags of base images. */
export function constraintsOf(language: string, { projects, technologies }: Inventory): Runtime[] {
  const names = [language, ...RUNTIMES[language] ?? []];
  const declared = [
    ...projects.flatMap(({ runtimes }) => runtimes).filter(({ name }) => names.includes(name)),
    ...technologies.flatMap(({ name, version, evidence }) =>
      name === language && version ? { name, constraint: version, evidence } : []
    ),
  ];
  const tagged = projects.flatMap(({ images }) => images).flatMap(({ name, tag, evidence }) => {
    const runtime = IMAGES[name.split("/").at(-1)!];
    return runtime && names.includes(runtime) && tag && /^\d/.test(tag)
      ? { name: runtime, constraint: tag.split("-")[0]!, evidence }
      : [];
  });
  return declared.length > 0 ? declared : tagged;
}

export function checklist(inventory: Inventory): Check[] {
  const { technologies, projects, endpoints, workspaces, languages } = inventory;
  const serving = new Set(endpoints.map(({ project }) => project));
  const imported = new Set(inventory.links.filter(({ kind }) => kind === "imports").map(({ to }) => to));
  const listed = new Set(projects.map(({ path }) => path));
  return [
    {
      text: "Languages, frameworks, package managers, build tools and entry points are listed",
      missing: languages.length > 0 ? [] : ["source files"],
    },
    {
      text: "Each main language has a version constraint",
      missing: namesOf(technologies, isLanguage).filter((name) => constraintsOf(name, inventory).length === 0),
    },
    { text: "Each framework has a role", missing: namesOf(technologies, (it) => isFramework(it) && !it.role) },
    {
      text: "Each application has an entry point",
      missing: projects.filter(({ path, entryPoints }) =>
        serving.has(path) && !imported.has(path) && entryPoints.length === 0
      ).map(({ path }) => path),
    },
    {
      text: "The members of each workspace are listed apart",
      missing: workspaces.flatMap(({ members }) => members).filter((path) => !listed.has(path)),
    },
  ];
}
