// deno task build [--conda | --no-binary | --npm]
import { finishBundling, prepareBundling } from "./build/bundle.ts";
import { buildPackage, buildPage, buildScript, compile, compileWithConda } from "./build/targets.ts";

const [flag = "", ...rest] = Deno.args;
if (rest.length > 0 || !["", "--conda", "--no-binary", "--npm"].includes(flag)) {
  console.error("Usage: deno task build [--conda | --no-binary | --npm]");
  Deno.exit(2);
}

await prepareBundling();
for (const build of flag === "--npm" ? [buildPackage] : [buildScript, buildPage]) await build();
await finishBundling();
try {
  if (flag === "" || flag === "--conda") await (flag ? compileWithConda : compile)("dist/reposcan");
} catch (error) {
  console.error(
    `${(error as Error).message}\nThe binary was not built. Where Deno cannot download its runtime, use --conda.`,
  );
  Deno.exit(1);
}
console.error(
  flag === "--npm"
    ? "Wrote dist/npm."
    : `Wrote ${flag === "--no-binary" ? "" : "dist/reposcan, "}dist/reposcan.js and dist/reposcan.html.`,
);
