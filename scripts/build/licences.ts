// The licences of the project and of the packages that its entry points import.
import { ROOT } from "./run.ts";

const ENTRY_POINTS = ["src/cli/main.ts", "web/page/main.tsx", "web/page/worker.ts"];

/** What `deno info --json` says of an npm package. */
interface Package {
  dependencies: string[];
  localPath: string;
}

/** One text with each licence under its package's name. */
export async function bundledLicences(): Promise<string> {
  const packages = new Map((await Promise.all(ENTRY_POINTS.map(packagesOf))).flatMap((found) => [...found]));
  const sections = [...packages.keys()].sort().map((name) =>
    `== ${name} ==\n\n${licenceIn(packages.get(name)!.localPath)}`
  );
  return [`== reposcan ==\n\n${licenceIn(ROOT)}`, ...sections].join("\n\n");
}

async function packagesOf(entry: string): Promise<Map<string, Package>> {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["info", "--json", entry], cwd: ROOT }).output();
  const info: { modules: { npmPackage?: string }[]; npmPackages: Record<string, Package> } = JSON.parse(
    new TextDecoder().decode(stdout),
  );
  const names = new Set(info.modules.flatMap(({ npmPackage }) => npmPackage ?? []));
  for (const name of names) for (const dependency of info.npmPackages[name]!.dependencies) names.add(dependency);
  return new Map([...names].map((name) => [name, info.npmPackages[name]!]));
}

/** A package without a licence file still names its licence in its manifest. */
function licenceIn(folder: string): string {
  const file = [...Deno.readDirSync(folder)].find(({ name, isFile }) => isFile && /^licen[cs]e/i.test(name));
  return file
    ? Deno.readTextFileSync(`${folder}/${file.name}`)
    : JSON.parse(Deno.readTextFileSync(`${folder}/package.json`)).license;
}
