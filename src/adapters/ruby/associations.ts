// https://guides.rubyonrails.org/association_basics.html
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import { pascalCase, singular } from "../../formats/inflection.ts";
import type { Relation } from "../../inventory/types.ts";

export interface RecordClass {
  type: Declaration;
  /** With its modules. */
  name: string;
  /** The name of the class that has its table. */
  entity: string;
}

/** By their names in lower case. */
type RecordClasses = Map<string, RecordClass[]>;

const KINDS: Record<string, Relation["kind"]> = {
  belongs_to: "many-to-one",
  has_one: "one-to-one",
  has_many: "one-to-many",
  has_and_belongs_to_many: "many-to-many",
};
const MACROS = Object.keys(KINDS);
const MAX_THROUGH = 4;

/** The class of a name, from the modules around another outwards. Case is ignored, since projects add acronyms. */
function classNamed(name: string, from: RecordClass, all: RecordClasses): RecordClass | undefined {
  const modules = name.startsWith("::") ? [] : from.name.split("::");
  for (let length = modules.length; length >= 0; length--) {
    const wanted = [...modules.slice(0, length), name.replace(/^::/, "")].join("::").toLowerCase();
    const found = all.get(wanted)?.[0];
    if (found) return found;
  }
}

function associationNamed({ type }: RecordClass, names: (string | undefined)[]): Annotation | undefined {
  return type.lineage.flatMap((it) => it.annotated(...MACROS)).find((it) => names.includes(it.at(0).word));
}

/** The class at the other end, or only its name where that is not the project's. */
function targetOf(association: Annotation, owner: RecordClass, all: RecordClasses, depth = 0): RecordClass | string {
  const stated = association.at("class_name", "source_type").word;
  const name = association.at("source", 0).word ?? "?";
  const through = association.at("through").word;
  const link = !stated && through && depth < MAX_THROUGH && associationNamed(owner, [through]);
  const middle = link && targetOf(link, owner, all, depth + 1);
  const source = typeof middle === "object" && associationNamed(middle, [name, singular(name)]);
  if (source) return targetOf(source, middle, all, depth + 1);
  const className = stated ?? pascalCase(association.name.endsWith("many") ? singular(name) : name);
  return classNamed(className, owner, all) ?? className.replace(/^::/, "");
}

/** A polymorphic association has many, and a class that is chosen at run time is not known. */
function hasOneTarget(association: Annotation): boolean {
  const stated = association.at("class_name");
  return !association.at("polymorphic").flag && (!stated.exists || stated.word !== undefined);
}

export function relationsOf(owner: RecordClass, all: RecordClasses): Relation[] {
  return owner.type.annotated(...MACROS).filter(hasOneTarget).map((it) => {
    const target = targetOf(it, owner, all);
    return {
      name: it.at(0).word ?? "?",
      kind: it.name === "has_many" && it.at("through").exists ? "many-to-many" : KINDS[it.name]!,
      target: typeof target === "string" ? target : target.entity,
    };
  });
}
