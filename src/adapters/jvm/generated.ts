// A build may generate the annotated interfaces from an OpenAPI document. Their routes are then in no scanned file.
import type { Context, Program } from "../../code/adapter/adapter.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";

const API_NAME = /Api(?:Delegate|Service|Controller)?(?:V\d{1,2})?$/;
/** The start of a package that tells its owner. Foundations and hosts have many owners below them. */
const OWNER = /^\w+\.(?:(?:apache|eclipse|github|gitlab)\.)?\w+/;

/** Whether a base is in no scanned file, though its package is the project's own or a generator's. */
function isMissing({ kind, origin = "" }: Operand, type: Declaration): boolean {
  const owner = OWNER.exec(origin)?.[0].replaceAll(".", "/");
  return kind === "library" && (type.site.file.includes(`/${owner}/`) || /generated|openapitools/.test(origin));
}

function overridesUnknown(type: Declaration): boolean {
  return type.methods.some((it) => (it.has("override") || it.annotation("Override")) && it.lineage.length === 1);
}

function report(type: Declaration, base: Operand | undefined, cx: Context): void {
  if (!base) return;
  const message = `${type.name} takes its routes from ${base.name}, which is not in the scanned code`;
  cx.gap("routes in a library", message, type.site);
  for (const method of type.methods) if (!method.has("private")) cx.operationHandler(method);
}

/** Reports a controller whose routes are declared by a base that is missing. */
export function reportGeneratedBase(type: Declaration, hasRoutes: boolean, cx: Context): void {
  const declaresRoutes = (base: Operand) =>
    (base.kind === "library" && API_NAME.test(base.name)) ||
    (!hasRoutes && isMissing(base, type) && overridesUnknown(type));
  report(type, type.bases.find(declaresRoutes), cx);
}

/** Reports the classes that no annotation marks, because their missing base has them all. `bases` are the names that one may have. */
export function reportGeneratedHeirs(program: Program, bases: string[], cx: Context): void {
  for (const type of program.classesExtending(...bases)) {
    const isGenerated = (base: Operand) =>
      base.name.endsWith("ApiDelegate")
        ? base.kind === "library"
        : (API_NAME.test(base.name) || base.name.endsWith("Resource")) && isMissing(base, type);
    report(type, type.bases.find(isGenerated), cx);
  }
}
