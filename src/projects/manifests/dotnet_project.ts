// https://learn.microsoft.com/nuget/consume-packages/package-references-in-project-files
import { baseName, folderOf, foldersUpFrom, joinPath, stemOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { logicalLines } from "../../formats/lines.ts";
import { parseXml, XmlElement } from "../../formats/xml.ts";
import type { Dependency } from "../../inventory/types.ts";
import { perPath } from "../memo.ts";
import { declaredAt, type ManifestReader, runtimeFrom } from "./manifest.ts";

const xmlAt = perPath((tree, file) => tree.parse(file, parseXml) ?? XmlElement.NONE);

/** A file's properties, and the versions that it sets for others, by lower-case name. */
const definitionsIn = perPath((tree, file) => {
  const root = xmlAt(tree, file)!;
  const versions = [...root.descendants("PackageVersion"), ...root.descendants("PackageReference")];
  return {
    properties: new Map(
      // The first branch of a choice outranks the later ones, and what is set outright outranks both.
      [
        ...root.children("Choose").flatMap((it) => it.descendants("PropertyGroup")).reverse(),
        ...root.children("PropertyGroup"),
      ].flatMap((group) => group.elements).map((it) => [it.name.toLowerCase(), it]),
    ),
    versions: new Map(
      versions.map((it) => [(it.attribute("Include") ?? it.attribute("Update"))?.toLowerCase(), versionOf(it)]),
    ),
  };
});

export const dotnetProject: ManifestReader = {
  fileName: /\.(cs|fs|vb)proj$/,
  read(tree, file) {
    const root = xmlAt(tree, file)!;
    const build = new Build(tree, file);
    const name = stemOf(file);
    const isTest = /\.(\w*T|t)ests?$/.test(name) || build.property("IsTestProject")?.text?.toLowerCase() === "true";
    const framework = ["TargetFramework", "TargetFrameworks", "TargetFrameworkVersion"].map((key) =>
      build.property(key)
    ).find(Boolean);
    const sdks = [root, ...root.children("Sdk"), ...root.descendants("FrameworkReference")];
    return {
      name,
      description: root.child("PropertyGroup", "Description").text,
      package: { name, ecosystem: "nuget" },
      dependencies: build.references(file).map((it) => isTest ? { ...it, scope: "development" } : it),
      inherited: build.files.slice(1).flatMap((shared) => build.references(shared)),
      plugins: sdks.flatMap((element) => {
        const sdk = element.attribute("Sdk") ?? element.attribute("Name") ?? element.attribute("Include");
        const [name, version = element.attribute("Version")] = sdk?.split("/") ?? [];
        return name ? { name, version, ecosystem: "nuget", ...declaredAt(file, element) } : [];
      }),
      runtimes: framework ? runtimeFrom(".NET", framework.file, framework) : [],
    };
  },
};

// https://learn.microsoft.com/nuget/reference/packages-config
export const packagesConfig: ManifestReader = {
  fileName: /^packages\.config$/,
  read: (tree, file) => ({
    dependencies: xmlAt(tree, file)!.children("package").map((element) => ({
      name: element.attribute("id") ?? "",
      constraint: element.attribute("version"),
      scope: element.attribute("developmentDependency") === "true" ? "development" : "runtime",
      ecosystem: "nuget",
      ...declaredAt(file, element),
    })),
  }),
};

// https://learn.microsoft.com/visualstudio/extensibility/internals/solution-dot-sln-file
export const dotnetSolution: ManifestReader = {
  fileName: /\.slnx?$/,
  onlyGroups: true,
  read(tree, file) {
    const patterns = logicalLines(tree.text(file) ?? "")
      .flatMap(({ text }) => text.split('"').find((part) => dotnetProject.fileName.test(part)) ?? [])
      .map((path) => folderOf(path.replaceAll("\\", "/")));
    return { workspace: { tool: ".NET solution", patterns, line: 1 } };
  },
};

/** An item's metadata is an attribute or an element, and its name has no case. */
function metadataOf({ attributes, elements }: XmlElement, name: string): string | undefined {
  const all = [...Object.entries(attributes), ...elements.map((it) => [it.name, it.text] as const)];
  return all.find(([key]) => key.toLowerCase() === name)?.[1];
}

function versionOf(element: XmlElement): string | undefined {
  return metadataOf(element, "versionoverride") ?? metadataOf(element, "version");
}

// https://learn.microsoft.com/visualstudio/msbuild/customize-by-directory
function nearestFile(tree: Tree, folder: string, name: string): string[] {
  return foldersUpFrom(folder).map((it) => joinPath(it, name)).filter((path) => tree.file(path)).slice(0, 1);
}

/** The files that one imports by their path. A shared file that searches upwards brings in the next of its name. */
const importsOf = perPath((tree, file) => {
  const folder = folderOf(file);
  const byPath = xmlAt(tree, file)!.descendants("Import").map((element) =>
    joinPath(
      folder,
      (element.attribute("Project") ?? "").replace("$(MSBuildThisFileDirectory)", "").replaceAll("\\", "/"),
    )
  );
  const goesOn = folder !== "." && tree.text(file)?.includes("OfFileAbove");
  return [
    ...byPath.filter((path) => tree.file(path)),
    ...goesOn ? nearestFile(tree, folderOf(folder), baseName(file)) : [],
  ];
});

/** A project file with the files that it imports. */
class Build {
  readonly files: string[];

  constructor(readonly tree: Tree, file: string) {
    const shared = ["Packages.props", "Build.props", "Build.targets"]
      .flatMap((name) => nearestFile(tree, folderOf(file), `Directory.${name}`));
    const files = new Set([file, ...shared]);
    for (const path of files) importsOf(tree, path)!.forEach((imported) => files.add(imported));
    this.files = [...files];
  }

  property(name: string): { text: string | undefined; file: string; line: number } | undefined {
    const found = this.#definition(name);
    return found && { text: this.#expand(found.element.text), file: found.file, line: found.element.line };
  }

  references(file: string): Dependency[] {
    const root = xmlAt(this.tree, file)!;
    const own = xmlAt(this.tree, this.files[0]!)!.descendants("PackageReference");
    const removed = new Set(
      file === this.files[0] ? [] : own.flatMap((it) => it.attribute("Remove")?.toLowerCase().split(";") ?? []),
    );
    const updated = (name: string) =>
      own.findLast((it) => it.attribute("Update")?.toLowerCase() === name.toLowerCase());
    return ["PackageReference", "GlobalPackageReference", "ProjectReference"]
      .flatMap((kind) => root.descendants(kind))
      .flatMap((element) => element.attribute("Include")?.split(";").map((it) => [element, it.trim()] as const) ?? [])
      .filter(([, included]) => included && !removed.has(included.toLowerCase()))
      .map(([element, included]) => {
        const isProject = element.name === "ProjectReference";
        const assets = metadataOf(element, "privateassets");
        return {
          name: isProject ? stemOf(included.replaceAll("\\", "/")) : this.#expand(included)!,
          constraint: this.#expand(
            versionOf(updated(included) ?? XmlElement.NONE) ?? versionOf(element) ?? this.#centralVersion(included),
          ),
          scope: assets?.toLowerCase() === "all" ? "development" : "runtime",
          ecosystem: "nuget",
          group: isProject ? "project" : undefined,
          ...declaredAt(file, element),
        };
      });
  }

  #centralVersion(name: string): string | undefined {
    return this.files.map((file) => definitionsIn(this.tree, file)!.versions.get(name.toLowerCase())).find(Boolean);
  }

  #definition(name: string): { file: string; element: XmlElement } | undefined {
    for (const file of this.files) {
      const element = definitionsIn(this.tree, file)!.properties.get(name.toLowerCase());
      if (element) return { file, element };
    }
  }

  #expand(text: string | undefined): string | undefined {
    for (let depth = 0; depth < 4 && text?.includes("$(") && text.length < 1000; depth++) {
      text = text.replace(/\$\((\w+)\)/g, (reference, name) => this.#definition(name)?.element.text ?? reference);
    }
    return text;
  }
}
