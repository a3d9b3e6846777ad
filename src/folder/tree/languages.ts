import { compareText } from "../../inventory/order.ts";
import type { FileEntry, LanguageShare } from "../../inventory/types.ts";
import { baseName, extensionOf, folderOf, foldersUpFrom } from "../paths.ts";

/** Each language's extensions, and the names of the files that configure it. */
const LANGUAGES: Record<string, { extensions: string; config?: RegExp }> = {
  "Astro": { extensions: "astro", config: /^astro\.config\./ },
  "C": { extensions: "c h", config: /^(CMakeLists\.txt|meson\.build)$/ },
  "C#": { extensions: "cs csx", config: /\.(csproj|slnx?)$|^(global\.json|Directory\.\w+\.props)$/ },
  "C++": { extensions: "cc cpp cxx hh hpp hxx", config: /^(CMakeLists\.txt|meson\.build|conanfile\.txt)$/ },
  "CSS": { extensions: "css" },
  "Clojure": { extensions: "clj cljc cljs", config: /^(deps\.edn|project\.clj)$/ },
  "CoffeeScript": { extensions: "coffee" },
  "Dart": { extensions: "dart", config: /^(pubspec|analysis_options)\.yaml$/ },
  "Elixir": { extensions: "ex exs heex", config: /^mix\.exs$/ },
  "Elm": { extensions: "elm", config: /^elm\.json$/ },
  "Erlang": { extensions: "erl hrl", config: /^rebar\.config$/ },
  "F#": { extensions: "fs fsx", config: /\.fsproj$/ },
  "Go": { extensions: "go", config: /^go\.(mod|work)$/ },
  "GraphQL": { extensions: "graphql graphqls gql" },
  "Groovy": { extensions: "groovy" },
  "HCL": { extensions: "tf hcl" },
  "HTML": { extensions: "html htm erb ejs hbs haml slim pug twig jinja j2 njk liquid mustache jsp gohtml" },
  "Haskell": { extensions: "hs", config: /\.cabal$|^stack\.yaml$/ },
  "Java": { extensions: "java", config: /^(pom\.xml|build\.gradle(\.kts)?|\.java-version)$/ },
  "JavaScript": { extensions: "js jsx mjs cjs", config: /^(package\.json|jsconfig\.json|\.nvmrc|\.babelrc)$/ },
  "Julia": { extensions: "jl", config: /^Project\.toml$/ },
  "Kotlin": { extensions: "kt kts", config: /^(build|settings)\.gradle(\.kts)?$/ },
  "Less": { extensions: "less" },
  "Lua": { extensions: "lua" },
  "Nix": { extensions: "nix" },
  "OCaml": { extensions: "ml mli", config: /^dune-project$/ },
  "Objective-C": { extensions: "m mm", config: /^Podfile$/ },
  "PHP": { extensions: "php phtml", config: /^(composer\.json|php\.ini)$/ },
  "Perl": { extensions: "pl pm", config: /^cpanfile$/ },
  "PowerShell": { extensions: "ps1 psm1" },
  "Prisma": { extensions: "prisma" },
  "Protocol Buffers": { extensions: "proto", config: /^buf(\.gen)?\.yaml$/ },
  "Python": {
    extensions: "py pyi",
    config: /^(pyproject\.toml|setup\.(py|cfg)|Pipfile|requirements\.txt|\.python-version)$/,
  },
  "R": { extensions: "r R" },
  "Razor": { extensions: "razor cshtml" },
  "Ruby": { extensions: "rb rake ru jbuilder", config: /^(Gemfile|\.ruby-version)$|\.gemspec$/ },
  "Rust": { extensions: "rs", config: /^(Cargo\.toml|rust-toolchain(\.toml)?)$/ },
  "SCSS": { extensions: "scss sass" },
  "SQL": { extensions: "sql ddl pgsql psql mysql" },
  "Scala": { extensions: "scala", config: /^build\.sbt$/ },
  "Shell": { extensions: "sh bash zsh" },
  "Solidity": { extensions: "sol", config: /^foundry\.toml$/ },
  "Svelte": { extensions: "svelte", config: /^svelte\.config\./ },
  "Swift": { extensions: "swift", config: /^Package\.swift$/ },
  "TypeScript": { extensions: "ts tsx mts cts", config: /^(tsconfig[\w.-]*\.json|deno\.jsonc?)$/ },
  "Visual Basic": { extensions: "vb", config: /\.vbproj$/ },
  "Vue": { extensions: "vue", config: /^vue\.config\./ },
  "Zig": { extensions: "zig", config: /^build\.zig\.zon$/ },
};

const SHARE_HEADERS = ["C", "C++", "Objective-C"];

const BY_EXTENSION = new Map(
  Object.entries(LANGUAGES).flatMap(([name, { extensions }]) => extensions.split(" ").map((end) => [`.${end}`, name])),
);

/** The language that a file is written in. Data and prose have none. */
export function languageOf(path: string): string | undefined {
  // Node's generators write the server's start script without an extension.
  return BY_EXTENSION.get(extensionOf(path)) ?? (/(^|\/)bin\/www$/.test(path) ? "JavaScript" : undefined);
}

/** C, C++ and Objective-C share `.h`. Such a header has the language of most of the sources that are nearest to it. */
export function withHeaderLanguages(files: FileEntry[]): FileEntry[] {
  const isHeader = ({ path }: FileEntry) => path.endsWith(".h");
  const counts = new Map<string, Map<string, number>>();
  const byStem = new Map<string, string>();
  for (const file of files) {
    const { path, language = "" } = file;
    if (!SHARE_HEADERS.includes(language) || isHeader(file)) continue;
    byStem.set(path.slice(0, -extensionOf(path).length), language);
    for (const folder of foldersUpFrom(folderOf(path))) {
      const below = counts.get(folder) ?? new Map<string, number>();
      counts.set(folder, below.set(language, (below.get(language) ?? 0) + 1));
    }
  }
  const languageNear = (path: string) => {
    const nearest = foldersUpFrom(folderOf(path)).map((folder) => counts.get(folder)).find(Boolean);
    return byStem.get(path.slice(0, -".h".length)) ?? [...nearest ?? []].sort(([, a], [, b]) => b - a)[0]?.[0] ?? "C";
  };
  return files.map((file) => isHeader(file) ? { ...file, language: languageNear(file.path) } : file);
}

/** Counts the source and test files of each language, the most common first. */
export function languageShares(files: readonly FileEntry[]): LanguageShare[] {
  const counts = new Map<string, number>();
  const settings: string[] = [];
  let total = 0;
  for (const { path, language, role } of files) {
    if (role === "manifest" || role === "config") settings.push(path);
    if (!language || (role !== "source" && role !== "test")) continue;
    counts.set(language, (counts.get(language) ?? 0) + 1);
    total++;
  }
  return [...counts].map(([name, count]) => ({
    name,
    files: count,
    percent: Math.round(count / total * 1000) / 10,
    configFiles: settings.filter((path) => LANGUAGES[name]?.config?.test(baseName(path))),
  })).sort((a, b) => b.files - a.files || compareText(a.name, b.name));
}
