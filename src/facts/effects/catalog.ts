// The entities that code can name, and the declarations that stand for them.
import { looseName } from "../../adapters/shared/schema/history.ts";
import type { Model, Models } from "../../code/adapter/effects.ts";
import { classesNamed } from "../../code/symbols/functions_named.ts";
import { classesIn, type ClassSymbol, supertypesOf } from "../../code/symbols/hierarchy.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { DataModel } from "../../inventory/types.ts";

const MAX_JOIN_COLUMNS = 4;
const ownName = (name: string) => name.split(/::|[.\\]/).at(-1)!;

export class KnownModel implements Model {
  isOfLibrary?: boolean;

  constructor(readonly name: string, private readonly catalog: Catalog, readonly entity?: DataModel) {}

  /** Its table's name where other entities have its own. */
  get key(): string {
    return this.catalog.isShared(this) ? this.entity!.table! : this.name;
  }

  related(name: string): KnownModel | undefined {
    const relation = this.entity?.relations.find((it) => looseName(it.name) === looseName(name));
    return relation && this.catalog.named(relation.target, this.entity!.project);
  }

  linking(name: string): KnownModel | undefined {
    const relation = this.entity?.relations.find((it) => looseName(it.name) === looseName(name));
    if (relation?.kind === "many-to-one") return this;
    if (relation?.kind !== "many-to-many") return this.related(name);
    return this.catalog.named(`${this.name}_${name}`) ?? this.catalog.between(this, this.related(name), name);
  }
}

export class Catalog implements Models {
  readonly #byName: Map<string, KnownModel[]>;
  readonly #byFile: Map<string, KnownModel[]>;
  readonly #byTable: Map<string, KnownModel[]>;
  readonly #byRelation: Map<string, { target: string }[]>;
  readonly #tables = new Map<string, KnownModel>();

  constructor(private readonly s: Symbols, entities: DataModel[]) {
    const all = entities.map((it) => new KnownModel(it.name, this, it));
    this.#byName = groupBy(all, ({ name }) => looseName(ownName(name)));
    this.#byFile = groupBy(all, ({ entity }) => entity!.evidence[0]!.file);
    this.#byTable = groupBy(all, ({ entity, name }) => looseName(entity!.table ?? name));
    this.#byRelation = groupBy(entities.flatMap(({ relations }) => relations), ({ name }) => name);
  }

  named(name: string | undefined, project?: string): KnownModel | undefined {
    const found = this.#byName.get(looseName(ownName(name ?? ""))) ?? [];
    const exact = found.filter((it) => it.name === name);
    return exact.find(({ entity }) => entity!.project === project) ?? exact[0] ?? found[0];
  }

  table(written: string | undefined): KnownModel | undefined {
    const name = /^\s*["`]?([\w.]+)["`]?(?:\s|$)/.exec(written ?? "")?.[1];
    if (!name) return undefined;
    const [mapped] = this.#byTable.get(looseName(name)) ?? [];
    return mapped ?? this.#tables.get(name) ?? this.#tables.set(name, new KnownModel(name, this)).get(name);
  }

  ofLibrary(name: string): KnownModel {
    return this.s.remember(
      "model of library",
      name,
      undefined,
      () => Object.assign(new KnownModel(name, this), { isOfLibrary: true }),
    )!;
  }

  isShared({ name, entity }: KnownModel): boolean {
    const namesakes = entity?.table ? this.#byName.get(looseName(ownName(name)))! : [];
    return namesakes.some((it) =>
      it.name === name && it.entity!.project === entity!.project && it.entity!.table !== entity!.table
    );
  }

  /** A query language names classes, of which some share the table of their base. */
  inQuery(name: string): string {
    const isClassName = /^[A-Z][a-z]/.test(name) && this.#byFile.size > 0 && !this.named(name);
    return (isClassName && classesNamed(this.s, name).map((it) => this.ofClass(it)).find(Boolean)?.key) || name;
  }

  /** The entity that does little but join two models: the only one, or the one that is called as their relation is. */
  between(one: KnownModel, other: KnownModel | undefined, relation: string): KnownModel | undefined {
    const pointsTo = ({ columns, relations }: DataModel, model: KnownModel | undefined) =>
      columns.some(({ references }) =>
        references && (references === model?.name || references === model?.entity?.table)
      ) ||
      relations.some(({ kind, target }) => kind === "many-to-one" && target === model?.name);
    const joining = [...this.#byFile.values()].flat()
      .filter(({ entity }) =>
        entity!.columns.length <= MAX_JOIN_COLUMNS && pointsTo(entity!, one) && pointsTo(entity!, other)
      );
    return joining.length === 1
      ? joining[0]
      : joining.find(({ name }) => looseName(name).includes(looseName(relation)));
  }

  /** The model that all relations of a name lead to. */
  targetOf(relation: string): KnownModel | undefined {
    const [first, ...others] = this.#byRelation.get(relation) ?? [];
    return first && others.every(({ target }) => target === first.target) ? this.named(first.target) : undefined;
  }

  /** The model that a call on a line defines. */
  definedAt(file: string, line: number): KnownModel | undefined {
    return this.#byFile.get(file)?.find(({ entity }) => entity!.evidence[0]!.line === line);
  }

  /** The model that a class maps, or that it inherits. */
  ofClass(type: ClassSymbol): KnownModel | undefined {
    if (this.#byFile.size === 0) return undefined;
    return this.s.remember("model of class", type, undefined, () =>
      this.#mappedBy(type) ??
        supertypesOf(this.s, type).map(({ target }) => target.kind === "class" ? this.#mappedBy(target) : undefined)
          .find(Boolean));
  }

  #mappedBy({ name, node, block: { file } }: ClassSymbol): KnownModel | undefined {
    const near = this.#byFile.get(file) ?? [];
    const own = near.find((it) => ownName(it.name) === name) ?? this.definedAt(file, node.line);
    if (own) return own;
    // A mapping may stand apart from its class, which then has to be the only candidate.
    const apart = this.#byName.get(looseName(name))?.filter((it) => it.name === name && !this.#hasClass(it));
    return this.s.language.overloads || this.s.language.classesAreNames ? apart?.[0] : undefined;
  }

  #hasClass(model: KnownModel): boolean {
    return this.classOf(model) !== undefined;
  }

  classOf(model: KnownModel): ClassSymbol | undefined {
    const [site] = model.entity?.evidence ?? [];
    const classes = site && this.s.sources.has(site.file) ? classesIn(this.s, site.file) : [];
    return classes.find(({ name }) => name === ownName(model.name)) ??
      classes.find(({ node }) => node.line === site!.line);
  }
}
