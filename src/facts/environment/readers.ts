// How the code of each language reads the environment.
import type { LanguageId } from "../../code/ir/language.ts";

/** Origins have spaces between them. One matches an origin that ends in it, or with `^` only itself. */
export interface Readers {
  /** Text that each read has, or the import that gives a reader another name. It only chooses what is parsed. */
  hint: RegExp;
  /** The origins whose members are variables. */
  objects?: string;
  /** The origins of functions that take a variable's name alone. */
  functions?: string;
  /** Those that may take a default after it. */
  withDefault?: string;
  /** The chains of names of a project's or a framework's own readers, whose origin is not known. Names are in capitals. */
  helpers?: RegExp;
  /** Whether a `throw` in an expression is lowered to null, which then is no default. */
  throwsNull?: boolean;
  /** Whether the code that the lowering leaves out is that of tests. */
  leavesOutTests?: boolean;
}

/** Such as `envInt`, `get_bool_from_env` and `env.list`, but nothing that sets a variable. */
const NAMED_AFTER_ENV = /[eE]nv(?<![sS]et_?[eE]nv|[pP]ut_?[eE]nv)\w{0,12}$|\benv\.(?!set|put|pop)\w{1,40}$/;

export const READERS: Record<LanguageId, Readers> = {
  javascript: {
    hint:
      /(?:process|meta|Bun|Deno)\??\.env\b|process(?<=["':]process|\} = process)\b|\$env\/|[cC]onfigService\.get|validationSchema:|[eE]nv(?:\.\w{3,5})?\(\s{0,40}["'][A-Z]/g,
    objects:
      "process.env import.meta.env Bun.env $env/static/private $env/static/public $env/dynamic/private.env $env/dynamic/public.env",
    functions: "Deno.env.get",
    // NestJS, AdonisJS and Strapi.
    helpers: /[cC]onfigService\.get(?:OrThrow)?$|\b[eE]nv(?:\.(?:get|int|bool|array|float|json))?$/,
  },
  python: {
    hint: /environ\b|getenv\b|decouple\b|[eE]nv(?:\w{0,12}|\.\w{1,40})\(\s{0,80}["'][A-Z_]/g,
    objects: "os.environ ^environ",
    withDefault: "os.getenv ^getenv os.environ.get ^environ.get decouple.config",
    helpers: NAMED_AFTER_ENV,
  },
  go: {
    hint: /Getenv\b|LookupEnv\b|env(?:config)?:"|[eE]nv\w{0,12}\(\s{0,80}(?:&[\w.]{1,60}, )?"[A-Z]/g,
    functions: "os.Getenv os.LookupEnv syscall.Getenv",
    helpers: NAMED_AFTER_ENV,
  },
  jvm: {
    hint: /getenv\b|@Value\((?:value ?= ?)?"[^"\n]{0,200}?\$\{[A-Z]/g,
    objects: "System.getenv()",
    functions: "System.getenv ^getenv System.getenv().get",
    withDefault: "System.getenv().getOrDefault",
    throwsNull: true,
  },
  csharp: { hint: /GetEnvironmentVariable\b/g, functions: "GetEnvironmentVariable", throwsNull: true },
  rust: {
    hint: /env::(?:var|\{|\*)|dotenvy?::|\benv as |#\[(?:clap|arg)\([^\]]{0,400}?\benv\b/g,
    functions: "env.var env.var_os dotenv.var dotenvy.var",
    leavesOutTests: true,
  },
  ruby: { hint: /\bENV\b/g, objects: "^ENV", withDefault: "^ENV.fetch" },
  php: {
    hint: /env\((?<=\b(?:get)?env\()|\$_ENV\b/g,
    objects: "_ENV",
    functions: "^getenv",
    withDefault: "^env",
    helpers: /\benv$/,
  },
};
