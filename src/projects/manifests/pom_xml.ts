// https://maven.apache.org/pom.html
import { parseXml, XmlElement } from "../../formats/xml.ts";
import { baseName, folderOf, joinPath } from "../../fs/paths.ts";
import type { Dependency } from "../../inventory/types.ts";
import type { Tree } from "../../tree/tree.ts";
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

export const pomXml: ManifestReader = {
  fileName: /^pom\.xml$/,
  read(tree, file) {
    const build = new Build(lineageOf(tree, pomAt(tree, file)!));
    const [own, ...ancestors] = build.lineage as [Pom, ...Pom[]];
    const name = build.text(own.root.child("artifactId"));
    const modules = own.root.descendants("module").filter(() => own.root.descendants("modules").length > 0);
    return {
      name,
      description: build.text(own.root.child("description"))?.replace(/\s+/g, " "),
      package: name ? { name: `${build.property("project.groupId")}:${name}`, ecosystem: "maven" } : undefined,
      dependencies: build.dependencies(own),
      inherited: ancestors.flatMap((pom) => build.dependencies(pom)),
      plugins: build.lineage.flatMap((pom) => build.plugins(pom)),
      runtimes: JAVA_PROPERTIES.flatMap((key) => {
        const { pom, element } = build.declaration(key) ?? {};
        return pom ? runtimeFrom("Java", pom.file, { text: build.text(element!), line: element!.line }) : [];
      }).slice(0, 1),
      workspace: modules[0] &&
        { tool: "Maven", patterns: modules.flatMap((it) => it.text ?? []), line: modules[0].line },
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
  constructor(readonly lineage: Pom[]) {}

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
    return [root, ...root.children("profiles", "profile")].flatMap((holder) =>
      holder.children("dependencies", "dependency").filter((it) => it.child("artifactId").text).map((element) => {
        const name = this.#nameOf(element);
        const managed = this.#managed().get(name) ?? XmlElement.NONE;
        const scope = element.child("scope").text ?? managed.child("scope").text;
        return {
          name,
          constraint: this.text(element.child("version")) ?? this.text(managed.child("version")),
          scope: scope === "test" ? "development" : "runtime",
          ecosystem: "maven",
          group: holder.child("id").text,
          ...declaredAt(file, element.child("artifactId")),
        };
      })
    );
  }

  plugins({ file, root }: Pom): Plugin[] {
    const boms = managedIn(root).filter((element) => element.child("scope").text === "import");
    return [...root.children("parent"), ...boms, ...root.children("build", "plugins", "plugin")].map((element) => ({
      name: this.#nameOf(element),
      version: this.text(element.child("version")),
      ecosystem: "maven",
      ...declaredAt(file, element.child("artifactId")),
    }));
  }

  #managedByName?: Map<string, XmlElement>;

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
