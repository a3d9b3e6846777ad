// https://maven.apache.org/pom.html
import { baseName, folderOf, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { parseXml, XmlElement } from "../../formats/xml.ts";
import type { Dependency, Runtime } from "../../inventory/types.ts";
import { perPath, perTree } from "../memo.ts";
import type { Plugin } from "../project_map.ts";
import { declaredAt, type ManifestReader, runtimeFrom } from "./manifest.ts";

interface Pom {
  file: string;
  root: XmlElement;
}

const MAX_PROPERTY_DEPTH = 8;
const MAX_VALUE_LENGTH = 1000;
const JAVA_PROPERTIES = ["java.version", "maven.compiler.release", "maven.compiler.source", "maven.compiler.target"];

const pomAt = perPath((tree, file): Pom => ({ file, root: tree.parse(file, parseXml) ?? XmlElement.NONE }));

const pomsByArtifact = perTree((tree) => {
  const poms = tree.files.filter(({ path, role }) => role === "manifest" && baseName(path) === "pom.xml");
  return new Map(poms.map(({ path }) => pomAt(tree, path)!).map((pom) => [pom.root.child("artifactId").text, pom]));
});

const buildAt = perPath((tree, file): Build => new Build(tree, lineageOf(tree, pomAt(tree, file)!)));

export const pomXml: ManifestReader = {
  fileName: /^pom\.xml$/,
  read(tree, file) {
    const build = buildAt(tree, file)!;
    const [own, ...ancestors] = build.lineage as [Pom, ...Pom[]];
    const name = build.text(own.root.child("artifactId"));
    const modules = withProfiles(own.root).flatMap((
      holder,
    ) => [...holder.children("modules", "module"), ...holder.children("subprojects", "subproject")]);
    return {
      name,
      description: build.text(own.root.child("description"))?.replace(/\s+/g, " "),
      package: name ? { name: `${build.property("project.groupId")}:${name}`, ecosystem: "maven" } : undefined,
      dependencies: build.dependencies(own),
      inherited: ancestors.flatMap((pom) => build.dependencies(pom)),
      plugins: build.lineage.flatMap((pom) => build.plugins(pom)),
      runtimes: build.javaVersion(),
      workspace: modules[0] &&
        {
          tool: "Maven",
          patterns: modules.flatMap(({ text }) => text?.endsWith(".xml") ? folderOf(text) : text ?? []),
          line: modules[0].line,
        },
    };
  },
};

/** A POM, then its parents that are in the tree. */
function lineageOf(tree: Tree, pom: Pom): Pom[] {
  const lineage = new Set([pom]);
  for (const { file, root } of lineage) {
    const artifact = root.child("parent", "artifactId").text;
    if (!artifact) break;
    const path = joinPath(folderOf(file), root.child("parent", "relativePath").text ?? "..");
    const near = pomAt(tree, path.endsWith(".xml") ? path : joinPath(path, "pom.xml"))!;
    const parent = near.root.child("artifactId").text === artifact ? near : pomsByArtifact(tree).get(artifact);
    if (parent) lineage.add(parent);
  }
  return [...lineage];
}

/** A POM with what it inherits. */
class Build {
  #managedByName?: Map<string, XmlElement>;
  #boms?: Build[];

  constructor(readonly tree: Tree, readonly lineage: Pom[]) {}

  declaration(key: string): { pom: Pom; element: XmlElement } | undefined {
    const path = /^(project|pom)\./.test(key) ? key.split(".").slice(1) : ["properties", key];
    for (const pom of this.lineage) {
      const element = [pom.root.child(...path), pom.root.child("parent", ...path)].find(({ exists }) => exists);
      if (element) return { pom, element };
    }
  }

  property(key: string): string | undefined {
    return this.text(this.declaration(key)?.element ?? XmlElement.NONE);
  }

  /** An element's text with its properties filled in. One that is not defined here stays as written. */
  text({ text }: XmlElement): string | undefined {
    for (let depth = 0; text?.includes("${") && depth < MAX_PROPERTY_DEPTH && text.length < MAX_VALUE_LENGTH; depth++) {
      text = text.replace(/\$\{([^${}]*)\}/g, (written, key) => this.declaration(key)?.element.text ?? written);
    }
    return text;
  }

  dependencies({ file, root }: Pom): Dependency[] {
    return withProfiles(root).flatMap((holder) =>
      holder.children("dependencies", "dependency").filter((it) => it.child("artifactId").text).map((element) => {
        const name = this.#nameOf(element);
        const managed = this.#managed().get(name) ?? XmlElement.NONE;
        const scope = element.child("scope").text ?? managed.child("scope").text;
        return {
          name,
          constraint: this.text(element.child("version")) ?? this.#managedVersion(name),
          scope: scope === "test" ? "development" : "runtime",
          ecosystem: "maven",
          group: holder.child("id").text,
          ...declaredAt(file, element.child("artifactId")),
        };
      })
    );
  }

  plugins({ file, root }: Pom): Plugin[] {
    return [...root.children("parent"), ...bomsIn(root), ...root.children("build", "plugins", "plugin")].map((
      element,
    ) => ({
      name: this.#nameOf(element),
      version: this.text(element.child("version")),
      ecosystem: "maven",
      ...declaredAt(file, element.child("artifactId")),
    }));
  }

  /** From a property, else from the settings of the compiler's plugin. */
  javaVersion(): Runtime[] {
    const configured = this.lineage.flatMap((pom) =>
      pom.root.descendants("plugin").filter((it) => it.child("artifactId").text === "maven-compiler-plugin")
        .flatMap((it) => ["release", "source"].flatMap((key) => it.children("configuration", key)))
        .map((element) => ({ pom, element }))
    );
    return [...JAVA_PROPERTIES.flatMap((key) => this.declaration(key) ?? []), ...configured].slice(0, 1)
      .flatMap(({ pom, element }) => runtimeFrom("Java", pom.file, { text: this.text(element), line: element.line }));
  }

  /** The version that this build manages, or that of a BOM of the tree which it imports. */
  #managedVersion(name: string): string | undefined {
    this.#boms ??= this.lineage.flatMap(({ root }) => bomsIn(root))
      .flatMap((element) => pomsByArtifact(this.tree).get(element.child("artifactId").text) ?? [])
      .map(({ file }) => buildAt(this.tree, file)!);
    const owner = [this, ...this.#boms].find((it) => it.#managed().has(name));
    return owner?.text(owner.#managed().get(name)!.child("version"));
  }

  #managed(): Map<string, XmlElement> {
    const elements = () => this.lineage.flatMap(({ root }) => managedIn(root)).reverse();
    return this.#managedByName ??= new Map(elements().map((element) => [this.#nameOf(element), element]));
  }

  #nameOf(element: XmlElement): string {
    const group = this.text(element.child("groupId")) ?? "org.apache.maven.plugins";
    return `${group}:${this.text(element.child("artifactId"))}`;
  }
}

function managedIn(root: XmlElement): XmlElement[] {
  return root.children("dependencyManagement", "dependencies", "dependency");
}

function bomsIn(root: XmlElement): XmlElement[] {
  return managedIn(root).filter((element) => element.child("scope").text === "import");
}

function withProfiles(root: XmlElement): XmlElement[] {
  return [root, ...root.children("profiles", "profile")];
}
