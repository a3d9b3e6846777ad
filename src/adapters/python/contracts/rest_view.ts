// One action of a view of the Django REST framework, and what its class and the settings say of it.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { imported, libraryBases } from "../libraries.ts";
import { restSetting } from "../wire/rest_serializers.ts";

const KNOWN_BASES = /^(django|rest_framework\w{0,20}|django_filters|django_tables2|typing|abc)\.|^object$/;
const DOCUMENTS = ["extend_schema", "swagger_auto_schema"];
/** The action that a generic view's method runs. */
const ACTIONS = new Map(Object.entries({ post: "create", put: "update", patch: "partial_update", delete: "destroy" }));

export class RestView {
  readonly type: Declaration | undefined;
  /** The method's name, or that of the standard action behind a generic view's method. */
  readonly action: string;

  /** `holder` is absent for a function. */
  constructor(
    readonly holder: Operand | undefined,
    readonly name: string,
    readonly verb: string,
    readonly handler: Declaration | undefined,
    readonly cx: Context,
  ) {
    this.type = holder?.declaration;
    this.action = this.isGeneric ? this.#standardAction : name;
  }

  get #standardAction(): string {
    if (this.name === "get") return this.extends(/^List/) ? "list" : "retrieve";
    return ACTIONS.get(this.name) ?? this.name;
  }

  get file(): string {
    return (this.handler ?? this.type ?? this.holder)?.site.file ?? ".";
  }

  /** Whether the name of a library's class above it matches. */
  extends(names: RegExp): boolean {
    return this.type !== undefined && libraryBases(this.type).some(({ name }) => names.test(name));
  }

  /** Whether it is a view of such a name, or extends one. */
  is(names: RegExp): boolean {
    return this.extends(names) || names.test(this.holder?.name ?? "");
  }

  get isRest(): boolean {
    return this.extends(/APIView$|ViewSet$|ModelMixin$/) || this.handler?.annotation("api_view") !== undefined;
  }

  /** Whether a class above it is of neither Django nor its REST framework, and so may do anything. */
  get extendsUnknown(): boolean {
    const bases = this.type?.lineage.flatMap(({ bases }) => bases) ?? [];
    return bases.some(({ declaration, origin = "" }) => !declaration && !KNOWN_BASES.test(origin));
  }

  /** Whether it has a serializer, filters and pages. */
  get isGeneric(): boolean {
    return this.extends(/\wAPIView$|\wViewSet$|ModelMixin$/);
  }

  /** An attribute: as `action` or a function's decorator gives it, else as the class does. */
  option(name: string): Operand | undefined {
    const { handler, holder, type } = this;
    // The field keeps the expression, which `A | B` needs.
    const ofClass = name === "permission_classes" ? type?.member(name)?.value : holder?.get(name);
    return [handler?.annotation("action")?.at(name), handler?.annotation(name)?.at(0), ofClass].find((it) =>
      it?.exists
    );
  }

  /** The classes of an attribute, or else of its setting, in which they are dotted names. */
  classes(name: string, setting: string): Operand[] | undefined {
    const given = this.option(name) ?? restSetting(setting, this.file, this.cx);
    return (given?.isListLiteral ? given.elements : given?.items)?.map((it) => it.word ? this.#named(it) : it);
  }

  #named(dotted: Operand): Operand {
    const found = imported(dotted, this.cx);
    return found.declaration ? found : this.cx.library(dotted.word!);
  }

  /** Runs a method of the class during this action. */
  run(method: Declaration): { answer: Operand; self: Operand } {
    const { cx, type, handler } = this;
    const members = [...type!.fields, ...type!.methods].map((it): [string, Operand] => [it.name, it.value]);
    const self = cx.value(
      new Map([
        ...members,
        ...handler?.annotation("action")?.named ?? [],
        ["action", cx.value(this.name)],
        ["request", cx.value(new Map([["method", cx.value(this.verb)]]))],
      ]),
    );
    return { answer: method.value.invoke([], self), self };
  }

  /** The annotations for documents that apply, the nearest first. */
  get notes(): Args[] {
    const { type, handler, name, verb } = this;
    const ofClass = type?.lineage.flatMap((part) => [
      ...part.annotated("extend_schema_view").flatMap((it) => it.at(name).items),
      ...part.annotated("method_decorator").filter((it) => it.at("name", 1).word === name).map((it) =>
        it.at("decorator", 0)
      ),
    ]).flatMap(({ call }) => call && DOCUMENTS.includes(call.name) ? call : []) ?? [];
    const all = [...ofClass, ...handler?.annotated(...DOCUMENTS) ?? [], ...type?.inherited("extend_schema") ?? []];
    return all.filter((it) =>
      !it.at("methods", "method").exists || it.at("methods", "method").words.some((word) => word.toUpperCase() === verb)
    );
  }

  /** The first of some arguments that a note gives. */
  noted(...keys: string[]): Operand | undefined {
    return this.notes.map((it) => it.at(...keys)).find(({ exists }) => exists);
  }
}
