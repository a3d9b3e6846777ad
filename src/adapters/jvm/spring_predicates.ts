// Runs the function that chooses the controllers of a prefix, with an object that answers for a class.
import { type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { folderOf } from "../../folder/paths.ts";
import { classIn } from "./annotated.ts";

/** The package of a class, by its place in a source set. */
function packageNameOf({ site }: Declaration): string | undefined {
  return /(?:^|\/)src\/main\/(?:java|kotlin)\/(.{1,400})$/.exec(folderOf(site.file))?.[1]?.replaceAll("/", ".");
}

/** A text is true unless it is empty. */
const truth = (holds: boolean, cx: Context) => cx.value(holds ? "true" : "");

function testing(test: (name: string, given: string) => boolean) {
  return (self: string, call: Call, cx: Context): Operand => {
    const given = call.at(0).word;
    return given === undefined ? cx.value() : truth(test(self, given), cx);
  };
}

/** A name, as the predicate tests it. */
const testedName: Api<string> = {
  create: () => "",
  fields: { name: (self, cx) => cx.handle(testedName, self) },
  methods: {
    "*": (_self, _call, cx) => cx.value(),
    getName: (self, _call, cx) => cx.handle(testedName, self),
    startsWith: testing((name, given) => name.startsWith(given)),
    endsWith: testing((name, given) => name.endsWith(given)),
    contains: testing((name, given) => name.includes(given)),
    equals: testing((name, given) => name === given),
  },
};

function asTestedName(name: string | undefined, cx: Context): Operand {
  return name === undefined ? cx.value() : cx.handle(testedName, name);
}

const packageName = (type: Declaration, cx: Context) => asTestedName(packageNameOf(type), cx);
const simpleName = (type: Declaration, cx: Context) => asTestedName(type.name, cx);
const wholeName = (type: Declaration, cx: Context) =>
  asTestedName(packageNameOf(type) && `${packageNameOf(type)}.${type.name}`, cx);

/** A controller's `Class`, as a predicate is given it. */
const testedClass: Api<Declaration> = {
  create: (cx) => cx.value().declaration!,
  fields: { packageName, package: packageName, simpleName, name: wholeName },
  methods: {
    "*": (_self, _call, cx) => cx.value(),
    ...each("getPackageName getPackage", (self: Declaration, _: Call, cx: Context) => packageName(self, cx)),
    ...each("getName getCanonicalName", (self: Declaration, _: Call, cx: Context) => wholeName(self, cx)),
    getSimpleName: (self, _call, cx) => simpleName(self, cx),
    isAnnotationPresent: (self, call, cx) => truth(self.annotation(classIn(call.at(0))) !== undefined, cx),
    equals: (self, call, cx) => truth(classIn(call.at(0)) === self.name, cx),
  },
};

export function verdictOfFunction(predicate: Operand, type: Declaration, cx: Context): boolean | undefined {
  const [result, other] = predicate.invoke([cx.handle(testedClass, type)]).items;
  return other ? undefined : result?.flag ?? (result?.word === undefined ? undefined : result.word !== "");
}
