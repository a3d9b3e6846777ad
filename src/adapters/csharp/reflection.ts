// Endpoint classes that start-up code finds by reflection. The candidates are all in the tree.
import { type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";

const TESTS = "IsSubclassOf IsAssignableTo IsAssignableFrom";

/** The types of an assembly, as far as the function that asks for them keeps any: the heirs of what it tests for. */
function typesOfAssembly({ caller }: Call, cx: Context): Operand | undefined {
  const tested = caller?.calls(TESTS).map((test) => test.name === "IsAssignableFrom" ? test.receiver : test.at(0));
  const bases = tested?.flatMap(({ declaration }) => declaration ?? []) ?? [];
  const mapsRoutes = bases.some((base) => base.uses("WebApplication IEndpointRouteBuilder RouteGroupBuilder"));
  if (!mapsRoutes) return undefined;
  const heirs = cx.programIn(".").classesExtending(...bases.map(({ name }) => name))
    .filter((it) => !it.has("abstract", "interface") && it.lineage.some((base) => bases.includes(base)));
  // Several applications may share the code that searches, and each then finds its own classes.
  const applications = new Set(heirs.map(({ site }) => cx.projectOf(site.file)));
  return applications.size === 1 ? cx.value(heirs.map(({ value }) => value)) : undefined;
}

export const reflection = [
  rule(/Assembly/, "GetTypes GetExportedTypes", typesOfAssembly),
  rule(
    /\bActivator(Utilities)?\.\w+$/,
    "CreateInstance",
    ({ positional }) => positional.find(({ kind }) => kind === "class")?.declaration?.instance,
  ),
];
