// https://maven.apache.org/pom.html
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../folder/paths.ts";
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

/** What `.mvn/maven.config` passes to each build with `-D`. */
const configuredProperties = perPath((tree, folder) => {
  const text = foldersUpFrom(folder).map((it) => tree.text(joinPath(it, ".mvn/maven.config"))).find(Boolean) ?? "";
  return new Map([...text.matchAll(/(?:^|\s)-D ?([\w.-]{1,200})=(\S*)/g)].map(([, key, value]) => [key!, value!]));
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
  #managedByKey?: Map<string, XmlElement>;
  #boms?: Build[];

  constructor(readonly tree: Tree, readonly lineage: Pom[]) {}

  declaration(key: string): { pom: Pom; element: XmlElement } | undefined {
    const path = /^(project|pom|parent)\./.test(key)
      ? key.replace(/^(project|pom)\./, "").split(".")
      : ["properties", key];
    for (const pom of this.lineage) {
      const element = [...inForce(pom.root), pom.root.child("parent")].map((holder) => holder.child(...path))
        .find(({ exists }) => exists);
      if (element) return { pom, element };
    }
  }

  property(key: string): string | undefined {
    return this.text(this.declaration(key)?.element ?? XmlElement.NONE);
  }

  /** An element's text with its properties filled in. One that is not defined here stays as written. */
  text({ text }: XmlElement, profile = XmlElement.NONE): string | undefined {
    const valueOf = (key: string) =>
      this.#commandLineProperty(key) ?? profile.child("properties", key).text ?? this.declaration(key)?.element.text;
    for (let depth = 0; text?.includes("${") && depth < MAX_PROPERTY_DEPTH && text.length < MAX_VALUE_LENGTH; depth++) {
      text = text.replace(/\$\{([^${}]*)\}/g, (written, key) => valueOf(key) ?? written);
    }
    return text;
  }

  dependencies({ file, root }: Pom): Dependency[] {
    return withProfiles(root).flatMap((holder) =>
      holder.children("dependencies", "dependency").filter((it) => it.child("artifactId").text).map((element) => {
        const name = this.#nameOf(element);
        const { owner, element: managed } = this.#managedBy(this.#keyOf(element)) ?? { element: XmlElement.NONE };
        const profile = holder === root ? undefined : holder;
        const scope = element.child("scope").text ?? managed.child("scope").text;
        return {
          name,
          constraint: this.text(element.child("version"), profile) ?? owner?.text(managed.child("version")),
          scope: scope === "test" ? "development" : "runtime",
          ecosystem: "maven",
          group: holder.child("id").text,
          ...declaredAt(file, element.child("artifactId")),
        };
      })
    );
  }

  plugins({ file, root }: Pom): Plugin[] {
    const applied = inForce(root).flatMap((holder) => holder.children("build", "plugins", "plugin"));
    const managed = this.lineage.flatMap(({ root }) => root.children("build", "pluginManagement", "plugins", "plugin"));
    const versionOf = (plugin: XmlElement) =>
      [plugin, ...managed.filter((it) => this.#nameOf(it) === this.#nameOf(plugin))]
        .map((it) => this.text(it.child("version"))).find(Boolean);
    return [...root.children("parent"), ...bomsIn(root), ...applied].map((element) => ({
      name: this.#nameOf(element),
      version: versionOf(element),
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

  #commandLineProperty(key: string): string | undefined {
    return configuredProperties(this.tree, folderOf(this.lineage[0]!.file))!.get(key);
  }

  /** What this build manages, else the first of the tree's BOMs that it imports, or that those import. */
  #managedBy(key: string, seen = new Set<Build>()): { owner: Build; element: XmlElement } | undefined {
    if (seen.has(this)) return undefined;
    seen.add(this);
    const element = this.#managed().get(key);
    if (element) return { owner: this, element };
    this.#boms ??= this.lineage.flatMap(({ root }) => bomsIn(root))
      .flatMap((element) => pomsByArtifact(this.tree).get(this.text(element.child("artifactId"))) ?? [])
      .map(({ file }) => buildAt(this.tree, file)!);
    return this.#boms.map((bom) => bom.#managedBy(key, seen)).find(Boolean);
  }

  #managed(): Map<string, XmlElement> {
    const elements = () => this.lineage.flatMap(({ root }) => managedIn(root)).reverse();
    return this.#managedByKey ??= new Map(elements().map((element) => [this.#keyOf(element), element]));
  }

  /** A test-jar is the jar with the classifier `tests`. */
  #keyOf(element: XmlElement): string {
    const [type = "jar", classifier = ""] = ["type", "classifier"].map((key) => this.text(element.child(key)));
    return `${this.#nameOf(element)}:${type === "test-jar" ? "jar:tests" : `${type}:${classifier}`}`;
  }

  #nameOf(element: XmlElement): string {
    const group = this.text(element.child("groupId")) ?? "org.apache.maven.plugins";
    return `${group}:${this.text(element.child("artifactId"))}`;
  }
}

function managedIn(root: XmlElement): XmlElement[] {
  return inForce(root).flatMap((holder) => holder.children("dependencyManagement", "dependencies", "dependency"));
}

/** The profiles of a POM that are active in a plain build, and then the POM: the strongest first. */
function inForce(root: XmlElement): XmlElement[] {
  const profiles = root.children("profiles", "profile");
  const unlessSet = profiles.filter((it) => it.child("activation", "property", "name").text?.startsWith("!"));
  const byDefault = profiles.filter((it) => it.child("activation", "activeByDefault").text === "true");
  return [...(unlessSet.length > 0 ? unlessSet : byDefault).toReversed(), root];
}

function bomsIn(root: XmlElement): XmlElement[] {
  return managedIn(root).filter((element) => element.child("scope").text === "import");
}

function withProfiles(root: XmlElement): XmlElement[] {
  return [root, ...root.children("profiles", "profile")];
}
