import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { exists } from "./skip.ts";

/** The checkout's folder. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The words that start the CLI from source. */
export const FROM_SOURCE = [
  Deno.execPath(),
  ..."run --quiet --allow-read --allow-write --allow-env --unstable-bundle --config".split(" "),
  join(ROOT, "deno.json"),
  join(ROOT, "src/cli/main.ts"),
];

export const BINARY = join(ROOT, "dist/reposcan");

/** For `testUnless`: why the tests of what `deno task build` writes cannot run. */
export const MISSING_BINARY = exists(BINARY) ? undefined : "dist/reposcan is absent; run deno task build";

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  stdin?: string;
}

export interface RunResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs any program to its end. */
export async function runProgram([program, ...args]: string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd, env, stdin = "" } = options;
  const child = new Deno.Command(program!, { args, cwd, env, stdin: "piped", stdout: "piped", stderr: "piped" })
    .spawn();
  const [output] = await Promise.all([child.output(), new Blob([stdin]).stream().pipeTo(child.stdin)]);
  const decoder = new TextDecoder();
  return { code: output.code, stdout: decoder.decode(output.stdout), stderr: decoder.decode(output.stderr) };
}

/** A temporary folder named `shop`, holding the given files. Declare it with `using`, which removes it. */
export class TestFolder {
  readonly #parent = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "reposcan-test-" }));
  readonly path = join(this.#parent, "shop");

  constructor(files: Record<string, string | Uint8Array> = {}) {
    Deno.mkdirSync(this.path);
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  write(path: string, content: string | Uint8Array): void {
    Deno.mkdirSync(dirname(join(this.path, path)), { recursive: true });
    Deno.writeFileSync(
      join(this.path, path),
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    );
  }

  read(path: string): string {
    return Deno.readTextFileSync(join(this.path, path));
  }

  has(path: string): boolean {
    return exists(join(this.path, path));
  }

  /** Runs the real CLI, from source, in this folder. */
  reposcan(args: string[], options: RunOptions = {}): Promise<RunResult> {
    return runProgram([...FROM_SOURCE, ...args], { cwd: this.path, ...options });
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.#parent, { recursive: true });
  }
}
