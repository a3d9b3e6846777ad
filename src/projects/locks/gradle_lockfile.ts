// https://docs.gradle.org/current/userguide/dependency_locking.html
import { groupBy } from "../../inventory/group_by.ts";
import { type LockFormat, requireSign } from "./lock_format.ts";

const ENTRY = /^([^\s#:]+:[^\s:]+):([^\s=]+)=(.*)/gm;
/** The configurations that are declared in, and the class path of the same source set that each ends up on. */
const CLASS_PATHS: [declared: RegExp, locked: string][] = [
  [/compileonly(api)?$/, "compileclasspath"],
  [/(implementation|api|runtimeonly|runtime|compile)$/, "runtimeclasspath"],
];

export const gradleLockfile: LockFormat = {
  fileName: "gradle.lockfile",
  manifest: /\.gradle(\.kts)?$/,
  command: "gradle dependencies --write-locks",
  read(text) {
    requireSign(text, /^(empty|[^\s:]+:[^\s=]+)=/m);
    const entries = Array.from(text.matchAll(ENTRY), ([, name, version, configurations]) => (
      { name: name!, version: version!, configurations: configurations!.trim().toLowerCase().split(",") }
    ));
    const byName = groupBy(entries, ({ name }) => name);
    return () => ({ name, group = "" }) => {
      const all = byName.get(name) ?? [];
      const onClassPath = all.filter(({ configurations }) => configurations.includes(classPathOf(group)));
      return (onClassPath.length > 0 ? onClassPath : all).map(({ version }) => ({ version }));
    };
  },
};

function classPathOf(configuration: string): string {
  const name = configuration.toLowerCase();
  const rule = CLASS_PATHS.find(([declared]) => declared.test(name));
  return rule ? name.replace(...rule) : name;
}
