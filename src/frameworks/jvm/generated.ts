// A build may generate the annotated interfaces from an OpenAPI document. Their routes are then in no scanned file.
import type { Context, Program } from "../../model/model.ts";
import type { Declaration, Operand } from "../../model/views.ts";

const GENERATED_NAME = /(?:Api|ApiDelegate|ApiService|ApiController|Resource)(?:V\d{1,2})?$/;

/** Whether a name is in the packages of the class's own organisation. */
function isOwn({ origin = "" }: Operand, type: Declaration): boolean {
  return type.site.file.includes(`/${origin.split(".").slice(0, 2).join("/")}/`);
}

/** A library's class has a package that no scanned file is in, so any other that is missing has to be generated. */
function isMissing(base: Operand, type: Declaration): boolean {
  return base.kind === "library" && (isOwn(base, type) || /generated|openapi/i.test(base.origin!));
}

function overridesUnknown(type: Declaration): boolean {
  return type.methods.some((it) => (it.has("override") || it.annotation("Override")) && it.lineage.length === 1);
}

function report(type: Declaration, base: Operand | undefined, cx: Context): void {
  if (base) cx.gap(`${type.name} takes its routes from ${base.name}, which is not in the scanned code`, type.site);
}

/** Reports a controller whose routes are declared by a base that is missing. */
export function reportGeneratedBase(type: Declaration, hasRoutes: boolean, cx: Context): void {
  const declaresRoutes = (base: Operand) =>
    base.kind === "library" &&
    (GENERATED_NAME.test(base.name) || (!hasRoutes && isMissing(base, type) && overridesUnknown(type)));
  report(type, type.bases.find(declaresRoutes), cx);
}

/** Reports the classes that no annotation marks, because their missing base has them all. `header` finds their files. */
export function reportGeneratedHeirs(program: Program, header: RegExp, cx: Context): void {
  for (const type of program.classesMentioning(header)) {
    const isGenerated = (base: Operand) =>
      GENERATED_NAME.test(base.name) &&
      (isMissing(base, type) || (base.kind === "library" && base.name.endsWith("ApiDelegate")));
    report(type, type.bases.find(isGenerated), cx);
  }
}
