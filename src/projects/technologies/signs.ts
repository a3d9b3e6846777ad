// Everything in a tree that can show a technology. Prose is never among it.
import { baseName, folderOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { Evidence, Project } from "../../inventory/types.ts";
import { composeServices } from "../containers/compose.ts";
import { deployments } from "../containers/deployments.ts";
import { dockerfiles, inlineImages } from "../containers/dockerfile.ts";
import { helmCharts } from "../containers/helm.ts";
import { isRuntime } from "../containers/image_reference.ts";
import { kubernetes } from "../containers/kubernetes.ts";
import { packageIn } from "../manifests/deno_json.ts";
import { inflatedCharts } from "../containers/kustomize.ts";
import { ownFiles, ownFilesNamed } from "../own_files.ts";
import type { ProjectMap } from "../project_map.ts";

/** Something that the table may know. */
export interface Sign {
  kind: string;
  value: string;
  version?: string;
  project: string;
  at: Evidence;
}

const SCRIPT = /\.m?[jt]sx?$/;
const IMPORT_LINES = 200;
const IMPORTED = /^(?:import |(?:import |export |\})[^"']{0,300}\bfrom )["']([^"']{1,300})["']/;
const DATABASE_CRATE = /^(sqlx|diesel|diesel-async|sea-orm)$/;
const SETTINGS_FILE =
  /^(\.env([.-].*)?|.*\.env|(application|bootstrap)[\w-]*\.(properties|ya?ml|conf)|appsettings[\w.]*\.json|database\.yml(\.\w+)?|settings\.py|.*\.prisma|alembic\.ini)$/;
/** A URL's scheme, or a setting that names a driver. */
const SCHEME =
  /\b(?:jdbc|r2dbc):(\w+):|\b([a-z]\w{1,15})(?:\+\w+)?:\/\/|(?:\bdjango\.db\.backends\.|\badapter: ?|\bDB_CONNECTION=|\bdb-kind ?= ?|\bprovider {1,12}= ")([a-z\d]+)/g;

/** The signs of a tree, the most telling first. */
export function signsIn(tree: Tree, map: ProjectMap): Sign[] {
  const place = (at: Evidence) => ({ at, project: map.projectOf(at.file) });
  const deployed = deployments(tree, map);
  const images = [
    ...deployed.flatMap(({ project, image }) => image && (!project || isRuntime(image)) ? image : []),
    ...dockerfiles(tree).flatMap(({ images }) => images),
    ...composeServices(tree).flatMap(({ at, inlineDockerfile }) =>
      inlineDockerfile ? inlineImages(at.file, inlineDockerfile) : []
    ),
  ];
  const charts = [
    ...[...helmCharts(tree).values()].flatMap(({ dependencies }) => dependencies),
    ...inflatedCharts(tree),
  ];
  return [
    ...map.projects.flatMap((project) => packageSigns(project, map)),
    ...specifierSigns(tree, map),
    ...images.map(({ name, tag, at }) => ({ kind: "image", value: name, version: versionOfTag(tag), ...place(at) })),
    // A chart is named after the image that it runs, under the name that its makers or Bitnami give that.
    ...charts.flatMap(({ name, at }) =>
      [name, `bitnami/${name}`].map((value) => ({ kind: "image", value, ...place(at) }))
    ),
    ...composeServices(tree).map(({ at }) => ({ kind: "kind", value: "compose", ...place(at) })),
    ...kubernetes(tree).workloads.map(({ at }) => ({ kind: "kind", value: "kubernetes", ...place(at) })),
    ...kubernetes(tree).resources.map(({ kind, at }) => ({ kind: "kind", value: kind, ...place(at) })),
    ...[...fileSigns(tree), ...lineSigns(tree)].map(({ kind, value, at }) => ({ kind, value, ...place(at) })),
    ...deployed.flatMap(({ project, environment }) =>
      project
        ? environment.flatMap(({ value, at }) =>
          schemesIn(value ?? "").map((value) => ({ kind: "scheme", value, project, at }))
        )
        : []
    ),
  ];
}

function packageSigns({ path: project, dependencies }: Project, map: ProjectMap): Sign[] {
  const inherited = map.visibleDependencies(project).filter(({ evidence }) => /\.(xml|props)$/.test(evidence[0]!.file));
  return [
    ...map.plugins(project).map(({ ecosystem, name, version, evidence }) => (
      { kind: ecosystem, value: name, version, project, at: evidence[0]! }
    )),
    ...[...new Set([...dependencies, ...inherited])].flatMap(({ ecosystem, name, constraint, extras, evidence }) => {
      const features = ecosystem === "cargo" && DATABASE_CRATE.test(name) ? extras ?? [] : [];
      return [
        { kind: ecosystem, value: name, version: constraint, project, at: evidence[0]! },
        ...features.map((value) => ({ kind: "feature", value, project, at: evidence[0]! })),
      ];
    }),
  ];
}

/** Deno needs no manifest: an import may name a package of a registry, with its version. */
function specifierSigns(tree: Tree, map: ProjectMap): Sign[] {
  const denoProjects = new Set(ownFilesNamed(tree, /^deno\.(jsonc?|lock)$/).map(map.projectOf));
  const runsOnDeno = (file: string) => denoProjects.has(map.projectOf(file)) || file.includes("supabase/functions/");
  const sources = ownFiles(tree).filter(({ role, path }) => role === "source" && SCRIPT.test(path) && runsOnDeno(path));
  return sources.flatMap(({ path: file }) =>
    (tree.text(file) ?? "").split("\n", IMPORT_LINES).flatMap((text, index): Sign | [] => {
      const { ecosystem, name, constraint } = packageIn(IMPORTED.exec(text)?.[1] ?? "");
      const at = { file, line: index + 1 };
      return name ? { kind: ecosystem, value: name, version: constraint, project: map.projectOf(file), at } : [];
    })
  );
}

function fileSigns(tree: Tree): Omit<Sign, "project">[] {
  const signs: Omit<Sign, "project">[] = [];
  const seen = new Set<string>();
  for (const { path: file, role, language } of ownFiles(tree)) {
    if (role === "asset" || role === "documentation") continue;
    // Of the many source files in a folder, one of each kind is enough.
    const name = baseName(file);
    const key = role === "source" && language !== "Elixir"
      ? `${folderOf(file)}/${name.slice(name.indexOf("."))}`
      : file;
    if (!seen.has(key)) signs.push({ kind: "file", value: name, at: { file, line: 1 } });
    seen.add(key);
    const folder = /(?:^|\/)(\.\w+(?:\/workflows)?)\/[^/]+\.ya?ml$/.exec(file)?.[1];
    if (folder) signs.push({ kind: "folder", value: folder, at: { file, line: 1 } });
  }
  return signs;
}

function lineSigns(tree: Tree): Omit<Sign, "project">[] {
  const onLines = (name: RegExp, kind: string, valuesIn: (line: string) => string[]) =>
    ownFilesNamed(tree, name).flatMap((file) =>
      (tree.text(file)?.split("\n") ?? []).flatMap((text, index) =>
        /^\s*(#|\/\/|;)/.test(text)
          ? []
          : valuesIn(text).map((value) => ({ kind, value, at: { file, line: index + 1 } }))
      )
    );
  return [
    ...onLines(SETTINGS_FILE, "scheme", schemesIn),
    ...onLines(/\.tf$/, "terraform", (line) => /^resource "(\w+)"/.exec(line)?.slice(1) ?? []),
  ];
}

/** The connection schemes and driver names in a value or a line of settings. */
function schemesIn(text: string): string[] {
  return [...text.matchAll(SCHEME)].map((match) => match[1] ?? match[2] ?? match[3]!);
}

/** `16` of `16-alpine`. A tag such as `latest` names no version. */
function versionOfTag(tag: string | undefined): string | undefined {
  return /^v?\d[\d.]*(?=-|$)/.exec(tag ?? "")?.[0];
}
