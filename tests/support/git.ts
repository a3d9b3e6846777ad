import { equal } from "node:assert";
import { runProgram } from "./cli.ts";

const AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];

/** Runs git in a folder, and gives what it prints. */
export async function git(cwd, args, env = {}) {
  const { code, stdout, stderr } = await runProgram(["git", ...AUTHOR, ...args], { cwd, env });
  equal(code, 0, stderr);
  return stdout.trim();
}

/** Writes files into a `TestFolder`, and commits all that it holds. */
export async function commit(folder, files, date = "2024-01-01T00:00:00Z") {
  if (!folder.has(".git")) await git(folder.path, ["init", "--initial-branch=main"]);
  for (const [path, text] of Object.entries(files)) folder.write(path, text);
  await git(folder.path, ["add", "."]);
  await git(folder.path, ["commit", "-m", "Change"], { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
}
