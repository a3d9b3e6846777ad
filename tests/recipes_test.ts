import { deepStrictEqual, equal, match, throws } from "node:assert";
import { loadAll } from "npm:js-yaml@5.6.1";
import { Job } from "npm:kubernetes-models@5.1.0/batch/v1/Job";
import { FROM_SOURCE, ROOT, runProgram, TestFolder } from "./support/cli.ts";
import { commit, git } from "./support/git.ts";
import { server, SHOP } from "./support/repositories.ts";
import { findProgram, testUnless } from "./support/skip.ts";

const NAMES = ["orders", "billing", "mailer"];
const read = (path) => Deno.readTextFileSync(`${ROOT}docs/${path}`);
const jobIn = (file) => loadAll(read(`kubernetes/${file}`))[0];
const lacking = (...programs) => programs.filter((it) => !findProgram(it)).map((it) => `${it} is not installed`)[0];

/** Mirrors, and a `reposcan` that notes each scan and is killed in that of the mirror in `DOOMED`. */
async function organisation() {
  const program = `#!/bin/sh
[ "$1" = scan ] && echo "$2" >> scanned.txt
[ "$2" = "$DOOMED" ] && kill -9 $$
exec ${FROM_SOURCE.map((it) => `'${it}'`).join(" ")} "$@"\n`;
  const folder = new TestFolder({
    "bin/reposcan": program,
    "mirrors.txt": NAMES.map((it) => `mirrors/${it}.git\n`).join(""),
  });
  Deno.chmodSync(`${folder.path}/bin/reposcan`, 0o755);
  for (const name of NAMES) {
    using origin = new TestFolder();
    await commit(origin, SHOP[name]);
    await git(folder.path, ["clone", "--mirror", origin.path, `mirrors/${name}.git`]);
  }
  return folder;
}

/** Runs a recipe three times: with a job that is killed, again, and after a commit to one mirror. */
async function checkRecipe(steps: (run) => Promise<unknown>) {
  using folder = await organisation();
  async function round(DOOMED = "none") {
    folder.write("scanned.txt", "");
    const env = { PATH: `${folder.path}/bin:${Deno.env.get("PATH")}`, PARALLEL_HOME: folder.path, DOOMED };
    await steps((words, more) => runProgram(words, { cwd: folder.path, env: { ...env, ...more } }));
    const { repositories, links } = JSON.parse(folder.read("organisation.json"));
    const scanned = folder.read("scanned.txt").match(/\w+(?=\.git)/g).sort();
    return { scanned, merged: repositories.map(({ name }) => name), links: links.map(({ to }) => to) };
  }
  const first = await round("mirrors/mailer.git");
  deepStrictEqual([first.scanned, first.merged], [NAMES.toSorted(), ["billing", "orders"]]);
  const second = await round();
  deepStrictEqual([second.scanned, second.merged], [["mailer"], NAMES.toSorted()]);
  deepStrictEqual(second.links.filter((it) => NAMES.includes(it)), ["billing", "mailer"]);
  using clone = new TestFolder();
  await git(clone.path, ["clone", `${folder.path}/mirrors/orders.git`, "."]);
  await commit(clone, { "server.js": server("GET /later") }, "2025-01-01T00:00:00Z");
  await git(clone.path, ["push"]);
  deepStrictEqual((await round()).scanned, ["orders"]);
  match(folder.read("organisation.json"), /"\/later"/);
}

testUnless(
  lacking("parallel", "git", "bash"),
  "the manual's recipe for GNU parallel scans only what is missing or changed",
  () => {
    const [, recipe] = /### GNU parallel\s+```bash\n(.*?)```/s.exec(read("organisation.md"));
    return checkRecipe(async (run) => equal((await run(["bash", "-ec", recipe])).code, 0));
  },
);

testUnless(lacking("git", "bash", "awk", "timeout"), "the commands of the Kubernetes Jobs do the same", () => {
  const [scan, merge] = ["scan.yaml", "merge.yaml"].map((it) => jobIn(it).spec.template.spec.containers[0].command);
  return checkRecipe(async (run) => {
    for (const index of ["0", "1"]) await run(scan, { SHARDS: "2", JOB_COMPLETION_INDEX: index });
    await run(["env", ...merge]);
  });
});

Deno.test("the Jobs fit Kubernetes' schemas, and each index has a shard", () => {
  for (const file of ["scan.yaml", "merge.yaml"]) new Job(jobIn(file)).validate();
  const { spec, ...job } = jobIn("scan.yaml");
  throws(() => new Job({ ...job, spec: { ...spec, backoffLimitPerIndex: "two" } }).validate());
  deepStrictEqual(spec.template.spec.containers[0].env, [{ name: "SHARDS", value: String(spec.completions) }]);
});
