import { codeSpan, inlineText } from "../../../formats/markdown.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { capped } from "../../../inventory/guard.ts";
import type { DataModel, Inventory } from "../../../inventory/types.ts";
import { codeList, cutList } from "../prose.ts";
import { type NamedSchemas, valuesOf } from "./named_schemas.ts";

const MAX_MODELS = 40;
const MAX_OTHERS = 20;

/** The models and the enumerations. Where nothing is stored, the messages are all that names the domain. */
export function domainConcepts({ models }: Inventory, schemas: NamedSchemas): string[] {
  const named = models.length > 0 ? schemas.enumerations.map(([name]) => name) : schemas.listed;
  return [...new Set([...models.map(({ name }) => name), ...named].map(capped))];
}

/** The terms of which more is known than a name: models, then enumerations, then messages with a comment. */
export function glossary({ models }: Inventory, schemas: NamedSchemas, quote: (text: string) => string): string[] {
  const entry = (name: string, description: string | undefined, more = "") => {
    const said = description && inlineText(quote(description)).replace(/(?<![.!?…])$/, ".");
    return said || more ? `${codeSpan(capped(name))}: ${[said, more].filter(Boolean).join(" ")}` : [];
  };
  const stored = new Map(models.map((it) => [it.name, it]));
  const related = relatedModels(models);
  const ofModels = [...stored.values()].map((model) => ({ model, others: related(model) }))
    .sort((a, b) => b.others.length - a.others.length)
    .flatMap(({ model: { name, description }, others }) =>
      entry(name, description, others.length > 0 ? `Related to ${codeList(others, 5)}.` : "")
    );
  const ofEnumerations = schemas.enumerations.flatMap(([name, schema]) =>
    entry(name, schema.description, valuesOf(schema) && `It is ${valuesOf(schema)}.`)
  );
  const ofMessages = schemas.described.filter(([name]) => !stored.has(name))
    .flatMap(([name, { description }]) => entry(name, description));
  return [
    ...cutList(ofModels, MAX_MODELS, "the table of data stores has all models"),
    ...cutList([...ofEnumerations, ...ofMessages], MAX_OTHERS, "`reposcan explain NAME` shows any schema"),
  ];
}

/** Gives the models that one is tied to, whichever of the two declares the tie. */
function relatedModels(models: DataModel[]): (model: DataModel) => string[] {
  const ties = models.flatMap(({ project, name, relations }) =>
    relations.map(({ target }) => ({ project, name, target }))
  );
  const incoming = groupBy(ties, ({ project, target }) => `${project}\0${target}`);
  return ({ project, name, relations }) => [
    ...new Set([
      ...relations.map((it) => it.target),
      ...incoming.get(`${project}\0${name}`)?.map((it) => it.name) ?? [],
    ]),
  ];
}
