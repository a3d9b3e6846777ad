import { fileURLToPath } from "node:url";

/** The checkout's folder, with a final slash. */
export const ROOT: string = fileURLToPath(new URL("../../", import.meta.url));

/** Runs a program in the checkout, and throws with its output if it fails. */
export async function run(program: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, env, cwd: ROOT }).output();
  if (!success) {
    throw new Error(
      `${program} ${args.join(" ")} failed:\n${new TextDecoder().decode(stdout)}${new TextDecoder().decode(stderr)}`,
    );
  }
}

/** Runs the Deno that runs this script. */
export function deno(...args: string[]): Promise<void> {
  return run(Deno.execPath(), args);
}
