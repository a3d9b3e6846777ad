// Each way to declare a thing that a library documents, as a small tree in `tests/forms`.
// `=== name` starts a tree and `--- path` a file. `>>> ` lists all that is expected, with commas between:
// `GET /path ~doubt`, `table(column column)`, `emits name` and `gap kind file:line`.
import { deepStrictEqual } from "node:assert";
import { readdirSync } from "node:fs";
import { memoryFileSystem, scan } from "../mod.ts";
import { readTrees } from "./support/trees.ts";

const FOLDER = new URL("forms/", import.meta.url);

function factsOf({ endpoints, models, events, gaps }) {
  return [
    ...endpoints.map(({ method, path, uncertain = [] }) => [`${method} ${path}`, ...uncertain].join(" ~")),
    ...models.map(({ table, columns }) => `${table}(${columns.map(({ name }) => name).sort().join(" ")})`),
    ...events.map(({ direction, name }) => `${direction} ${name}`),
    ...gaps.map(({ kind, file, line }) => `gap ${kind} ${file}${line ? `:${line}` : ""}`),
  ];
}

/** What one list has more often than another. */
function lacking(some, others) {
  const left = [...others];
  return some.filter((fact) => !left.includes(fact) || !left.splice(left.indexOf(fact), 1));
}

for (const file of readdirSync(FOLDER)) {
  for (const { name, files, expected } of readTrees(`forms/${file}`)) {
    Deno.test(name, async () => {
      const found = factsOf(await scan(memoryFileSystem(files)));
      deepStrictEqual({ missed: lacking(expected, found), wrong: lacking(found, expected) }, { missed: [], wrong: [] });
    });
  }
}

Deno.test("Liquibase: properties in columns, and unique constraints", async () => {
  const { models } = await scan(memoryFileSystem({
    "db/changelog.xml": `<databaseChangeLog>
      <property name="key" value="id"/><property name="keyType" value="uuid"/><property name="other" value="teas"/>
      <changeSet>
        <createTable tableName="cups">
          <column name="\${key}" type="\${keyType}"><constraints referencedTableName="\${other}"/></column>
          <column name="a" type="\${unset}"/><column name="b"/><column name="c"/>
        </createTable>
        <addUniqueConstraint tableName="cups" columnNames="a"/>
        <addUniqueConstraint tableName="cups" columnNames="b, c"/>
        <addUniqueConstraint tableName="cups" columnNames="c" constraintName="once"/>
        <dropUniqueConstraint tableName="cups" constraintName="once"/>
        <sql>ALTER TABLE cups ADD d \${keyType}</sql>
      </changeSet></databaseChangeLog>`,
  }));
  const described = models[0].columns.map(({ name, type, unique, references }) =>
    [name, type, unique && "unique", references].filter(Boolean).join(" ")
  );
  deepStrictEqual(described.sort(), ["a ${unset} unique", "b", "c", "d uuid", "id uuid teas"]);
});
