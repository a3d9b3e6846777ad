// The evaluator's values of the classes and the functions that files declare.
import { lastName } from "../ir/nodes.ts";
import { filesOfHeirs, headerWordsEnding } from "../symbols/hierarchy.ts";
import { basesOf, lineageOf, ownMembers, partsOf, valueOfMember } from "./classes.ts";
import type { Machine } from "./machine.ts";
import { runFile } from "./modules.ts";
import { type ClassValue, type FunctionValue, lastSegment } from "./values.ts";

export class ClassIndex {
  constructor(readonly m: Machine) {}

  /** What a file declares at its top level. */
  declaredIn(path: string): (ClassValue | FunctionValue)[] {
    const { m } = this;
    const scope = runFile(m, path);
    for (const node of m.symbols.outline(path).body) {
      const isDefinition = node.kind === "bind" && (node.value?.kind === "class" || node.value?.kind === "function");
      if (isDefinition && scope.variables.has(node.name)) m.peek(scope.variables.get(node.name)!);
    }
    return scope.file.definitions.filter(({ activation, value }) => !activation.frame && !value.scope.owner).map((
      { value },
    ) => value);
  }

  /** The classes of a file, nested ones too. Of a class in several parts, only the first part counts. */
  classesIn(path: string): ClassValue[] {
    const classes = this.declaredIn(path).filter((value) => value.kind === "class");
    for (const type of classes) {
      for (const [member] of ownMembers(this.m, type).values()) {
        const nested = member!.node.kind === "class" && this.m.force(valueOfMember(this.m, member!, type));
        if (nested && nested.kind === "class") classes.push(nested);
      }
    }
    return classes.map((type) =>
      (partsOf(this.m, type) as ClassValue[]).reduce((a, b) => a.scope.file.path <= b.scope.file.path ? a : b)
    );
  }

  /** The classes that extend a class of one of these names, at any depth. */
  extending(names: string[], within: (file: string) => boolean = () => true): ClassValue[] {
    const simple = names.flatMap((name) =>
      name.startsWith("*") ? headerWordsEnding(this.m.symbols, name.slice(1)) : lastSegment(name)
    );
    const { files, classNames } = filesOfHeirs(this.m.symbols, simple);
    const candidates = new Set(files.filter(within).flatMap((file) => this.classesIn(file)));
    return [...candidates].filter((type) => classNames.has(type.node.name) && this.#extends(type, simple));
  }

  #extends(type: ClassValue, names: string[]): boolean {
    return lineageOf(this.m, type).some((it) =>
      it.node.bases.some((base) => names.includes(lastName(base))) ||
      basesOf(this.m, it).map((base) => this.m.force(base)).some((base) =>
        base.kind === "library" && names.includes(lastSegment(base.origin))
      )
    );
  }
}
