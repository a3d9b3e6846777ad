// A rough reading of imports, by patterns: parsing every file to learn the roles of a few would cost too much.
import { folderOf, joinPath, stemOf } from "../paths.ts";
import { withoutComments } from "./code_text.ts";

/** A module that a file names, with `/` between its parts and without an extension. */
export interface Import {
  name: string;
  /**
   * - `root`: the name is a path in the scanned folder.
   * - `above`: it starts at some folder above the importing file.
   * - `anywhere`: it may start in another project too.
   * - `go`: it starts with the name of a Go module.
   */
  from: "root" | "above" | "anywhere" | "go";
  /** Whether it stands for the files directly in a folder, or for all below it. */
  covers?: "folder" | "all below";
}

type Reader = (text: string, path: string) => Import[];

const READERS: Record<string, Reader> = {
  "Astro": javascriptImports,
  "C#": csharpImports,
  "Go": goImports,
  "Java": jvmImports,
  "JavaScript": javascriptImports,
  "Kotlin": jvmImports,
  "PHP": phpImports,
  "Protocol Buffers": protoImports,
  "Python": pythonImports,
  "Ruby": rubyImports,
  "Rust": rustImports,
  "Svelte": javascriptImports,
  "TypeScript": javascriptImports,
  "Vue": javascriptImports,
};

/** The modules that a file imports. Where the syntax leaves a choice, it gives each. */
export function importsOf(text: string, path: string, language: string): Import[] {
  return READERS[language]?.(withoutComments(text, path), path) ?? [];
}

/** The same for languages that can import each other; undefined for one whose imports are not read. */
export function familyOf(language: string | undefined): string | undefined {
  return READERS[language ?? ""] === javascriptImports ? "JavaScript" : language === "Kotlin" ? "Java" : (
    language && language in READERS ? language : undefined
  );
}

/** The groups of each match. */
function found(text: string, pattern: RegExp): string[][] {
  return [...text.matchAll(pattern)].map((match) => match.slice(1));
}

function beside(path: string, ...parts: string[]): Import {
  return { name: joinPath(folderOf(path), ...parts), from: "root" };
}

function javascriptImports(text: string, path: string): Import[] {
  const specifiers = found(text, /\b(?:from|import|require)\s{0,20}\(?\s{0,40}["'`]([^"'`\s]{1,300})["'`]/g);
  const modules = specifiers.flatMap(([specifier]): Import[] => {
    const name = specifier!.replace(/\.([cm]?[jt]sx?|vue|svelte|astro)$/, "");
    if (name.startsWith(".")) return [beside(path, name)];
    // An alias stands for a folder of its own name, as in `@vendor/x`, or for one of another, as in `@/vendor/x`.
    const names = /^[@~#$]/.test(name) ? [name.slice(1), name.slice(name.indexOf("/") + 1)] : [name];
    return names.map((name) => ({ name: joinPath(name), from: "above" }));
  });
  const loaded = /autoload/i.test(text)
    ? found(text, /\bdir: ?[\w.]{1,20}\([\w.]{1,30}, ?["']([^"'\n]{1,200})["']/g)
    : [];
  return [...modules, ...loaded.map(([folder]): Import => ({ ...beside(path, folder!), covers: "all below" }))];
}

const PYTHON_IMPORT =
  /^[ \t]{0,40}(?:from ([\w.]{1,200}) import (\([^()]{0,4000}\)|(?:[^\n\\]|\\\n){1,1000})|import ([\w., ]{1,400}))/gm;
/** Django, Celery and the like name modules in strings. */
const NAMES_MODULES = /INSTALLED_APPS|_APPS\b|\binclude ?[(=]|import_module\(|autodiscover_tasks\(/;

function pythonImports(text: string, path: string): Import[] {
  const namesIn = (list: string) => list.replace(/#.*| as \w+/g, "").match(/[\w.]+/g) ?? [];
  const dotted = found(text, PYTHON_IMPORT).flatMap(([module, members, modules]) => {
    if (!module) return namesIn(modules!);
    const prefix = module.endsWith(".") ? module : `${module}.`;
    return [module, ...namesIn(members!).map((member) => prefix + member)];
  });
  if (NAMES_MODULES.test(text)) {
    const lists = found(
      text,
      /(?:_APPS \+?= [[(]|\binclude ?[(=]|import_module\(|autodiscover_tasks\()([^\])]{1,8000})/g,
    );
    for (const [list] of lists) {
      for (const [name] of found(list!, /["']([\w.]{1,200})["']/g)) dotted.push(name!.replace(/\.apps\.\w+$/, ""));
    }
  }
  return dotted.map((module) => {
    const dots = /^\.*/.exec(module)![0].length;
    const name = module.slice(dots).replaceAll(".", "/");
    return dots > 0 ? beside(path, "../".repeat(dots - 1), name) : { name, from: "anywhere" };
  });
}

function goImports(text: string): Import[] {
  return found(text, /^import (\([^()]{0,8000}\)|.{1,300})/gm)
    .flatMap(([list]) => found(list!, /"([^"\s]{1,300})"/g))
    .map(([name]) => ({ name: name!, from: "go", covers: "folder" }));
}

/** The last parts of a name may be a class, a nested class or a function, so its package is tried too. */
function jvmImports(text: string): Import[] {
  return found(text, /^import (?:static )?([\w.]{1,300})/gm).flatMap(([dotted]): Import[] => {
    const parts = dotted!.split(".").filter(Boolean);
    const classAt = parts.findIndex((part) => /^[A-Z]/.test(part));
    const packageParts = classAt >= 0 ? parts.slice(0, classAt) : dotted!.endsWith(".") ? parts : parts.slice(0, -1);
    const folder: Import = { name: packageParts.join("/"), from: "anywhere", covers: "folder" };
    const isClass = classAt >= 0 && /[a-z]/.test(parts[classAt]!);
    return isClass ? [{ name: parts.slice(0, classAt + 1).join("/"), from: "anywhere" }] : [folder];
  });
}

function csharpImports(text: string): Import[] {
  return found(text, /^(?:global )?using ([\w.]{1,300});/gm).flatMap(([namespace]): Import[] => {
    const parts = namespace!.split(".");
    // A project's folder is named after the first parts of the namespace.
    return parts.map((_, last) => ({
      name: [parts.slice(0, last + 1).join("."), ...parts.slice(last + 1)].join("/"),
      from: "anywhere",
      covers: "folder",
    }));
  });
}

function phpImports(text: string, path: string): Import[] {
  const classes = found(text, /\b([A-Z]\w{0,100}(?:\\\w{1,100}){0,12})\\(?:\{([^{}]{1,2000})\}|(\w{1,100}))/g)
    .flatMap(([namespace, group, name]) =>
      (group?.match(/[\w\\]+/g) ?? [name]).map((member) => `${namespace}\\${member}`.split("\\"))
    );
  const files = found(text, /\b(?:require|include)(?:_once)?\b[^"'\n;]{0,60}["']([^"'\n]{1,300})\.php["']/g);
  return [
    // PSR-4 puts a folder in the place of the namespace's first part.
    ...classes.flatMap((parts) => [parts, parts.slice(1)]).map((parts): Import => ({
      name: parts.join("/"),
      from: "anywhere",
    })),
    ...files.flatMap(([name]): Import[] => [beside(path, name!), { name: joinPath(name!), from: "above" }]),
  ];
}

function rubyImports(text: string, path: string): Import[] {
  return found(text, /\b(require_relative|require|load|autoload :\w{1,100},)[ (]["']([^"'\n]{1,300})["']/g)
    .flatMap(([verb, file]): Import[] => {
      const name = file!.replace(/\.rb$/, "");
      if (verb === "require_relative" || name.startsWith(".")) return [beside(path, name)];
      return [{ name, from: "above" }, { name: `lib/${name}`, from: "anywhere" }];
    });
}

function rustImports(text: string, path: string): Import[] {
  const ownsItsFolder = /(^|\/)(main|lib|mod|bin\/[^/]+)\.rs$/.test(path);
  return [...text.matchAll(/\bmod (\w{1,100});/g)].flatMap(({ 1: name, index }) => {
    const attributes = text.slice(Math.max(0, index - 300), index).split(/[;{}]/).at(-1)!;
    if (/cfg\((all\(|any\()?test\b/.test(attributes)) return [];
    const file = /\[path ?= ?"([^"]{1,200})\.rs"/.exec(attributes)?.[1];
    return file ? beside(path, file) : beside(path, ownsItsFolder ? "." : stemOf(path), name!);
  });
}

function protoImports(text: string): Import[] {
  return found(text, /^import (?:public )?"([^"\n]{1,300})\.proto"/gm).map(([name]) => ({
    name: name!,
    from: "above",
  }));
}
