// Changes to a fixture's text that keep its meaning. Each takes the files and a seeded `pick`, and gives new files.
import { createHash } from "node:crypto";
import { dirname, relative } from "node:path";

const extensionOf = (path) => path.split(".").pop().replace(/^[cm]?[jt]sx?$/, "js");
const isCode = (path) => /^(js|py|go|java|kt|cs|rs|rb|php)$/.test(extensionOf(path));
const codeOf = (line) => line.replace(/\s*(\/\/|#) (expect|also): .*/, "");
const DECLARES_ROUTE = /expect: (GET|POST|PUT|PATCH|DELETE|ANY) /;

function eachFile(files, change) {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, isCode(path) ? change(text, path) : text]),
  );
}

/** Changes about half of the lines that declare a route. `change` gives nothing for a line that it cannot take. */
function eachRoute(text, pick, change) {
  return text.replace(/.+/g, (line) => (DECLARES_ROUTE.test(line) && pick([true, false]) && change(line)) || line);
}

/** Puts a statement below a file's imports, or where the language allows it anywhere, at its end. */
function withImport(text, path, statement) {
  if (extensionOf(path) === "go") return text.replace(/^package .*\n/m, (line) => `${line}${statement}\n`);
  return /^(js|py)$/.test(extensionOf(path)) ? `${statement}\n${text}` : `${text}\n${statement}\n`;
}

function commentsThatHoldCode(files, pick) {
  const lines = Object.values(files).flatMap((text) => text.split("\n")).map((it) => codeOf(it).trim());
  const decoys = lines.filter((it) => /\w/.test(it) && !/\*\/|\?>|\\$|`|"""/.test(it)).map((it) =>
    it.replace('"/', '"/no/')
  );
  return eachFile(files, (text) =>
    text.replace(/.*(\/\/|#) (expect|also): .*/g, (line) => {
      // A string of SDL has comments of its own.
      const decoy = () => `${/(\/\/|#) (expect|also): /.exec(line)[1]} ${pick(decoys)}`;
      return `${/^\s*/.exec(line)[0]}${decoy()}\n${codeOf(line)} ${decoy()}`;
    }));
}

/** Whether a name is only ever a variable in a text: no key, member, word of a string or part of a fact. */
function isOnlyVariable(name, text) {
  const otherUse =
    `["'\`][^"'\`\\n]*\\b${name}\\b[^"'\`\\n(]*["'\`]|[.:>]${name}\\b|\\b${name}(:[^=]|=|!)|package ${name}|[{,] ${name}( }|,.* })`;
  return !new RegExp(`${otherUse}|(expect|also): .*\\b${name}\\b|export .*\\b${name} =|^\\s*${name},$`, "m").test(text);
}

const renamed = (text, name, to) => text.replace(new RegExp(`\\b${name}\\b`, "g"), to);

const LOCALS = {
  js: /\b(?:const|let) (\w+) =|^import (\w+) from/gm,
  py: /^([a-z]\w*) = /gm,
  go: /\b(\w{2,}) := /g,
  java: /^ {4,}(?:var|[A-Z]\w+) (\w+) = /gm,
  kt: /^ {2,}val (\w+) = (?!\w+\(")/gm,
  cs: /\bvar (\w+) = /g,
  rs: /\blet (?:mut )?(\w+) = /g,
  php: /^\$(\w+) = /gm,
};
/** Frameworks find these by their names. */
const MEANINGFUL = /^(urlpatterns|app_name|revision|down_revision|[A-Z_]+)$/;

function localsRenamed(files, pick) {
  return eachFile(files, (text, path) => {
    const elsewhere = Object.entries(files).filter(([other]) => other !== path).map(([, text]) => text).join("\n");
    const names = [...text.matchAll(LOCALS[extensionOf(path)] ?? /$^/g)].map(([, one, other]) => one ?? other);
    const isShared = (name) => /^(py|php)$/.test(extensionOf(path)) && new RegExp(`\\b${name}\\b`).test(elsewhere);
    return [...new Set(names)].filter((it) => !MEANINGFUL.test(it) && !isShared(it) && isOnlyVariable(it, text))
      .reduce((text, name, n) => pick([true, false]) ? renamed(text, name, `thing${n}`) : text, text);
  });
}

/** Finds each imported name, with how to import it as another. */
const IMPORTS = {
  js: [/(?<=^import \{(?:[^}]*,)? )\w+(?=[, ]+[^}]*\} from "[^.])(?! as)/gm, (name, alias) => `${name} as ${alias}`],
  py: [/(?<=^from [a-z][\w.]* import (?:\w+, )*)\w+(?=,|$)/gm, (name, alias) => `${name} as ${alias}`],
  kt: [/(?<=^import [\w.]+\.)[A-Z]\w+$/gm, (name, alias) => `${name} as ${alias}`],
  php: [/(?<=^use [\w\\]+\\)\w+(?=;)/gm, (name, alias) => `${name} as ${alias}`],
  rs: [/(?<=^use [\w:]+(?:::|\{|\{[\w, ]+, ))[A-Z]\w+(?=[;,}])/gm, (name, alias) => `${name} as ${alias}`],
  go: [/"[\w./-]+\.\w+\/[\w./-]*?(?<=\/)([a-z]+)(?:\/v\d)?"(?<=^(?:import |\t)".*)/gm, (it, alias) => `${alias} ${it}`],
};

function importsAliased(files, pick) {
  return eachFile(files, (text, path) => {
    const [pattern, aliased] = IMPORTS[extensionOf(path)] ?? [];
    const found = pattern ? [...text.matchAll(pattern)] : [];
    if (found.length === 0) return text;
    const { 0: written, 1: name = written, index } = pick(found);
    const rest = text.slice(index + written.length);
    if (!isOnlyVariable(name, rest.replace(/(?<=^\s*)(import |from |use |").*/gm, ""))) return text;
    const uses = rest.replace(/.+/g, (it) => /^\s*(import |from |use |")/.test(it) ? it : renamed(it, name, "Other"));
    return text.slice(0, index) + aliased(written, "Other") + uses;
  });
}

const packageOf = (text) => /^(package|namespace) [\w.\\]+;?$/m.exec(text)?.[0] ?? "";
const list = (paths, line) => paths.map((path, n) => line(`P${n}`, path)).join("\n");

/** For each language: the file of constants beside a file, its import, and how a constant is written. */
const CONSTANTS = {
  js: (id, folder) => ({
    file: `${folder}/paths${id}.js`,
    text: (paths) => list(paths, (name, path) => `export const ${name} = ${path};`),
    importing: `import * as Paths from "./${folder}/paths${id}.js";`,
    use: (name) => `Paths.${name}`,
  }),
  py: (id) => ({
    file: `paths${id}.py`,
    text: (paths) => list(paths, (name, path) => `${name} = ${path}`),
    importing: `from . import paths${id}`,
    use: (name) => `paths${id}.${name}`,
  }),
  go: (id, _, text) => ({
    file: `paths${id}.go`,
    text: (paths) => `${packageOf(text)}\n${list(paths, (name, path) => `const ${name}in${id} = ${path}`)}`,
    use: (name) => `${name}in${id}`,
  }),
  java: (id, _, text) => ({
    file: `Paths${id}.java`,
    text: (paths) =>
      `${packageOf(text)}\ninterface Paths${id} { ${list(paths, (name, it) => `String ${name} = ${it};`)} }`,
    use: (name) => `Paths${id}.${name}`,
  }),
  kt: (id, _, text) => ({
    file: `Paths${id}.kt`,
    text: (paths) =>
      `${packageOf(text)}\nobject Paths${id} {\n${list(paths, (name, it) => `const val ${name} = ${it}`)}\n}`,
    use: (name) => `Paths${id}.${name}`,
  }),
  cs: (id) => ({
    file: `Paths${id}.cs`,
    text: (paths) => `static class Paths${id} { ${list(paths, (name, it) => `public const string ${name} = ${it};`)} }`,
    use: (name) => `Paths${id}.${name}`,
  }),
  php: (id, _, text) => ({
    file: `Paths${id}.php`,
    text: (paths) =>
      `<?php\n${packageOf(text)}\nclass Paths${id} { ${list(paths, (name, it) => `const ${name} = ${it};`)} }`,
    use: (name) => `Paths${id}::${name}`,
  }),
};

function pathsInConstants(files, pick) {
  const added = {};
  const changed = eachFile(files, (text, path) => {
    const folder = pick(["shared", "vendor", "lab-tests"]);
    const constants = CONSTANTS[extensionOf(path)]?.(Object.keys(added).length, folder, text);
    // In a folder of routes, each file is a route.
    if (!constants || /(^|\/)(routes|pages|api|app)\/.*\.[jt]s/.test(path)) return text;
    const paths = [];
    const toConstant = (literal) => constants.use(`P${paths.push(literal) - 1}`);
    const isInDocblock = (line) => /^\s*\/?\*/.test(line);
    const literal = /(?<=\w\()(["'])\/[^"'$]*\1(?=[,)])/;
    const moved = eachRoute(text, pick, (line) => !isInDocblock(line) && line.replace(literal, toConstant));
    if (paths.length === 0) return text;
    added[relative(".", `${dirname(path)}/${constants.file}`)] = constants.text(paths);
    return constants.importing ? withImport(moved, path, constants.importing) : moved;
  });
  return { ...changed, ...added };
}

/** The project's own identity function, then one of a package that nobody knows. */
const IDENTITIES = {
  js: () => ["function same(it) { return it; }", 'import { same } from "traced-routes";'],
  py: () => ["def same(it):\n    return it", "from traced_routes import same"],
  go: (id) => [`func same${id}[T any](it T) T { return it }`],
  php: (id) => [`function same${id}($it) { return $it; }`],
};

function routersThroughIdentity(files, pick) {
  return eachFile(files, (text, path) => {
    const id = Object.keys(files).indexOf(path);
    const declaration = pick(IDENTITIES[extensionOf(path)]?.(id) ?? [undefined]);
    const name = declaration && /same\d*/.exec(declaration)[0];
    const isPackage = (word) => extensionOf(path) === "go" && text.includes(`${word}"`);
    const receiver = /(?<=^\s*@?)\$?\b(?!this|self)[a-z]\w*(?=(\.|->)\w+\()/;
    const wrap = (line) => line.replace(receiver, (it) => isPackage(it) ? it : `${name}(${it})`);
    const wrapped = name ? eachRoute(text, pick, wrap) : text;
    if (wrapped === text) return text;
    return extensionOf(path) === "go" ? `${wrapped}\n${declaration}\n` : withImport(wrapped, path, declaration);
  });
}

const GUARD_CLAUSES = {
  js: "if (!isReady()) throw new Error();",
  py: "if not is_ready(): raise SystemExit",
  go: "if !isReady() { panic(1) }",
  java: "if (!isReady()) throw new Error();",
  kt: "if (!isReady()) throw Error()",
  cs: "if (!IsReady()) throw new Exception();",
  rs: "if !is_ready() { panic!(); }",
  rb: "raise Stop unless Setup.ready?",
  php: "if (!is_ready()) throw new Exception();",
};

function behindGuardClauses(files, pick) {
  const isStatement = (line) => /^\s*\$?[\w:]+(\.|->|::)\w+\(.*\);?$|^\s*(get|post|resources) [:"']/.test(codeOf(line));
  return eachFile(files, (text, path) =>
    eachRoute(
      text,
      pick,
      (line) => isStatement(line) && `${/^\s*/.exec(line)[0]}${GUARD_CLAUSES[extensionOf(path)]}\n${line}`,
    ));
}

const movedTo = (folder, files) => Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);

/** A sibling with libraries of its own, whose adapters must not reach the fixture's code. */
function besideUnrelatedProjects(files) {
  const npm = ["express", "koa", "socket.io", "kafkajs", "mongoose", "sequelize", "knex", "bullmq", "ioredis"];
  return Object.fromEntries([
    ...movedTo("fixture", files),
    ...movedTo("sibling", {
      "package.json": JSON.stringify({ dependencies: Object.fromEntries(npm.map((name) => [name, "1"])) }),
      "index.js": "export const app = 1;",
      "requirements.txt": "flask\ncelery\nsqlalchemy\nredis",
      "main.py": "app = 1",
      "go.mod": "module sibling\nrequire github.com/gin-gonic/gin v1.9.0",
      "main.go": "package main",
    }),
  ]);
}

/** Picks one of some choices, the same way for each seed. */
export function picker(seed) {
  let count = 0;
  return (choices) => choices[createHash("md5").update(`${seed} ${count++}`).digest().readUInt32LE() % choices.length];
}

export const REWRITES = {
  commentsThatHoldCode,
  localsRenamed,
  importsAliased,
  pathsInConstants,
  routersThroughIdentity,
  behindGuardClauses,
  besideUnrelatedProjects,
};
