// Whether a locked version meets a manifest's constraint. It tells a stale entry, and does not choose a version as a
// package manager would: a pre-release counts wherever it falls inside the bounds.
import { compareNumbers, compareVersions, parseVersion, type Version } from "../../inventory/versions.ts";

/** Where the notations differ. */
interface Dialect {
  /** What a version without an operator means. */
  bare: string;
  /** Whether `1.2` stands for all of `1.2.*`, and not for `1.2.0`. */
  isPartialAPrefix?: true;
  /** The operators that let the last given number rise, so that `1.2` allows `1.9`. Any other tilde keeps the minor. */
  pessimistic: string[];
}

const DIALECTS: Record<string, Dialect> = {
  // https://github.com/npm/node-semver#ranges
  npm: { bare: "=", isPartialAPrefix: true, pessimistic: [] },
  jsr: { bare: "=", isPartialAPrefix: true, pessimistic: [] },
  // https://doc.rust-lang.org/cargo/reference/specifying-dependencies.html
  cargo: { bare: "^", isPartialAPrefix: true, pessimistic: [] },
  // https://peps.python.org/pep-0440/ and https://python-poetry.org/docs/dependency-specification/
  pypi: { bare: "=", pessimistic: ["~="] },
  // https://guides.rubygems.org/patterns/#pessimistic-version-constraint
  rubygems: { bare: "=", pessimistic: ["~>"] },
  // https://getcomposer.org/doc/articles/versions.md
  composer: { bare: "=", pessimistic: ["~"] },
  // https://docs.gradle.org/current/userguide/dependency_versions.html: a conflict may raise a declared version.
  maven: { bare: ">=", pessimistic: [] },
};

const MAX_LENGTH = 500;
const CLAUSE = /^(\^|~[>=]?|[<>]=?|={1,3}|!=|<>|)(.*)$/;
const WILDCARD = /(?:^|\.)[*x+](?:\.[*x]){0,2}$/i;
const INTERVAL = /^([[\](])([^,]*)(?:,([^,]*))?([[\])])$/;

/** Undefined when the constraint is no range, as a tag or an address is, or the version is no number. */
export function meets(ecosystem: string, constraint: string, locked: string): boolean | undefined {
  const dialect = DIALECTS[ecosystem];
  if (!dialect || constraint.length > MAX_LENGTH) return undefined;
  const version = parseVersion(locked);
  const alternatives = (ecosystem === "maven" ? fromGradle(constraint) : constraint).split(/\|\|?/).map((range) =>
    clausesOf(range).map((clause) => meetsClause(dialect, clause, version))
  );
  if (alternatives.some((results) => results.every(Boolean))) return true;
  return alternatives.flat().includes(undefined) ? undefined : false;
}

function clausesOf(range: string): string[] {
  const withoutStability = range.replace(/@(dev|alpha|beta|rc|stable)\b/gi, "");
  const withBounds = withoutStability.replace(/^ ?(\S+) - (\S+) ?$/, ">=$1 <=$2");
  return withBounds.replace(/([\^~<>=]) +/g, "$1").match(/[^\s,]+/g) ?? [];
}

/** Intervals, `!!` and `latest.release` in the notation of the others. */
function fromGradle(constraint: string): string {
  const [range = "", preferred] = constraint.replaceAll(" ", "").split("!!");
  // A variable whose value is not known here asks for nothing that could be checked.
  if (range.startsWith("latest.") || range.includes("$")) return "*";
  const [, opening, low, high = low, closing] = INTERVAL.exec(range) ?? [];
  if (!opening) return preferred === undefined ? range : `=${range}`;
  return [low && `${opening === "[" ? ">=" : ">"}${low}`, high && `${closing === "]" ? "<=" : "<"}${high}`].join(" ");
}

function meetsClause(dialect: Dialect, clause: string, version: Version | undefined): boolean | undefined {
  const [, written = "", operand = ""] = CLAUSE.exec(clause) ?? [];
  const hasWildcard = WILDCARD.test(operand);
  const digits = operand.replace(WILDCARD, "");
  if (hasWildcard && digits === "") return true;
  const bound = parseVersion(digits);
  if (!bound || !version) return undefined;

  const operator = written || (hasWildcard ? "=" : dialect.bare);
  const { length } = bound.numbers;
  const isPrefix = hasWildcard || (dialect.isPartialAPrefix && length < 3);
  const order = isPrefix ? compareNumbers(version.numbers, bound.numbers, length) : compareVersions(version, bound);
  const sharesFirst = (count: number) => compareNumbers(version.numbers, bound.numbers, count) === 0;
  // The pre-releases of a lower bound are inside it, where a project allows them at all.
  const reachesBound = order >= 0 || (bound.suffix.length === 0 && sharesFirst(length));
  if (operator === "^") return reachesBound && sharesFirst(bound.numbers.findIndex((it) => it > 0) + 1 || length);
  if (dialect.pessimistic.includes(operator)) return reachesBound && sharesFirst(Math.max(1, length - 1));
  if (operator.startsWith("~")) return reachesBound && sharesFirst(Math.min(2, length));
  if (operator === "!=" || operator === "<>") return order !== 0;
  if (operator === ">=") return reachesBound;
  return operator.includes(order < 0 ? "<" : order > 0 ? ">" : "=");
}
