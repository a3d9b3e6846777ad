// https://docs.hibernate.org/orm/7.1/userguide/html_single/#naming
import type { Context } from "../../code/adapter/adapter.ts";
import type { Settings } from "./modules.ts";

/** Gives the name in the database for one that is written or derived. */
export type Naming = (name: string) => string;

const STRATEGY = [
  "spring.jpa.hibernate.naming.physical-strategy",
  "spring.jpa.properties.hibernate.physical_naming_strategy",
  "quarkus.hibernate-orm.physical-naming-strategy",
];
const SNAKE_CASE_BY_DEFAULT = /^org\.springframework\.boot:|:micronaut-data-hibernate/;

const unquoted: Naming = (name) => name.replace(/["`[\]]/g, "");

/** Hibernate parts words only at a capital between small letters, so `userID` gives `userid`. */
const underscored: Naming = (name) =>
  unquoted(name) === name ? name.replace(/(?<=[a-z\d])[A-Z](?=[a-z\d])/g, "_$&").toLowerCase() : unquoted(name);

/** Spring Boot turns all names into snake case, also those in annotations. Hibernate alone keeps them. */
export function namingIn(project: string, settings: Settings, cx: Context): Naming {
  const strategy = settings(project, STRATEGY);
  if (strategy) return /StandardImpl$/.test(strategy) ? unquoted : underscored;
  const depends = (name: RegExp) => cx.dependency(project, name) !== undefined;
  return depends(SNAKE_CASE_BY_DEFAULT) && !depends(/^org\.eclipse\.persistence:/) ? underscored : unquoted;
}
