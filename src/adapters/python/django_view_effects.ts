// What the generic views, serializers and forms of Django and its REST framework do for a project's subclasses.
// https://www.django-rest-framework.org/api-guide/generic-views/, https://docs.djangoproject.com/en/stable/ref/class-based-views/
import type { Effects, Model, Outcome, Term } from "../../code/adapter/effects.ts";
import { modelAmong, query, row } from "../shared/queries.ts";

const VIEWS = "*View *ViewSet *Mixin";
const FORMS = "*Serializer *Form";

/** What each method of the libraries calls on its own object. */
const CALLS = new Map(Object.entries({
  list: ["get_queryset", "filter_queryset"],
  retrieve: ["get_object"],
  create: ["perform_create"],
  update: ["get_object", "perform_update"],
  partial_update: ["update"],
  destroy: ["get_object", "perform_destroy"],
  get_object: ["get_queryset"],
  put: ["update"],
  patch: ["partial_update"],
}));

function modelOfForm(form: Term): Model | undefined {
  return form.declares("Meta") ? form.member("Meta").member("model").model : undefined;
}

function formOf(view: Term): Term | undefined {
  const field = ["serializer_class", "form_class"].find((it) => view.declares(it));
  const chooser = ["get_serializer_class", "get_form_class"].find((it) => view.declares(it));
  return [field && view.member(field), chooser && view.send(chooser)].find((it) => it && it.isOwn) as Term | undefined;
}

function modelOfView(view: Term): Model | undefined {
  const declared = ["queryset", "model"].filter((it) => view.declares(it)).map((it) => view.member(it));
  const form = formOf(view);
  return modelAmong([...declared, ...view.declares("get_queryset") ? [view.send("get_queryset")] : []]) ??
    (form && modelOfForm(form));
}

/** The methods that answer a verb in a generic view. */
function answersOf(view: Term, verb: string): string[] {
  const isApi = view.isA("*APIView *ViewSet *ModelMixin");
  if (verb === "get" && isApi) return view.isA("List*") ? ["list"] : ["retrieve"];
  if (isApi) return verb === "post" ? ["create"] : ["destroy"];
  const loads = view.isA("ListView FilterView *ArchiveView")
    ? ["get_queryset"]
    : view.isA("DetailView UpdateView DeleteView")
    ? ["get_object"]
    : [];
  return [...loads, verb === "get" ? "get_context_data" : "form_valid"];
}

function isLibraryView(view: Term): boolean {
  return (view.isA(VIEWS) && /django|rest_framework/.test(view.origin ?? "")) || view.isA("*ViewSet Generic*View");
}

function viewDoes(name: string, view: Term, outcome: Outcome): void {
  const next = /^(get|post|delete)$/.test(name) ? answersOf(view, name) : CALLS.get(name) ?? [];
  const form = () => formOf(view)?.send("");
  for (const method of next) {
    const takesForm = /^perform_(create|update)$|^form_valid$/.test(method);
    const given = takesForm ? form() : view.send(method === "perform_destroy" ? "get_object" : "get_queryset");
    outcome.runs(view.send(method, ...given ? [given] : []));
  }
  const saves = /^perform_(create|update)$/.test(name) || (name === "form_valid" && view.isA("CreateView UpdateView"));
  const saved = saves ? form() : undefined;
  const hook = name === "perform_update" ? "update" : "create";
  if (saved) outcome.runs(saved.send(name === "form_valid" || saved.declares("save") ? "save" : hook));
  else if (name === "get_queryset") outcome.reads(modelOfView(view));
  else if (saves || name === "perform_destroy" || (name === "form_valid" && view.isA("DeleteView"))) {
    outcome.writes(modelOfView(view));
  }
}

function formDoes(name: string, form: Term, outcome: Outcome, verb: string): void {
  const validators = name === "is_valid" ? ["validate", "clean"].filter((it) => form.declares(it)) : [];
  for (const hook of validators) outcome.runs(form.send(hook));
  if (!/^(save|create|update)$/.test(name)) return;
  const wanted = verb ? [verb] : ["create", "update"];
  const hooks = name === "save" && form.isA("*Serializer") ? wanted.filter((it) => form.declares(it)) : [];
  for (const hook of hooks) outcome.runs(form.send(hook));
  if (hooks.length === 0 && modelOfForm(form)) outcome.writes(modelOfForm(form));
}

/** A serializer that is made with an instance updates it. */
function hookOf(form: Term): string {
  return form.isCall && form.at("data") ? (form.at("instance", 0) ? "update" : "create") : "";
}

export const djangoViewEffects: Effects = {
  holds(step) {
    const { name, holder } = step;
    if (!/^(get_\w{1,20}|filter_queryset|paginate_queryset|save|object|instance|_meta|create|update)$/.test(name)) {
      return undefined;
    }
    if (!holder?.isOwn || holder.model || !step.isForeign) return undefined;
    if (name === "_meta") return holder.declares("Meta") ? holder.member("Meta") : undefined;
    if (holder.isA(FORMS)) return /^get_/.test(name) ? undefined : row(modelOfForm(holder));
    if (!holder.isA(VIEWS)) return undefined;
    if (/^get_(serializer|form)$/.test(name)) return formOf(holder)?.send("");
    if (/queryset$/.test(name)) return query(modelOfView(holder));
    return /object$/.test(name) ? row(modelOfView(holder)) : undefined;
  },
  suggests(step) {
    const owners = step.name === "instance" && !step.holder ? ["self", "cls"].map((it) => step.sibling(it)) : [];
    return owners.map(modelOfForm).find(Boolean);
  },
  does(step, outcome) {
    const { name, holder } = step;
    if (!holder?.isOwn || holder.model) return;
    if (name === "queryset" && !step.isCall && step.model) outcome.reads(step.model);
    else if (step.isCall && holder.isA(FORMS)) formDoes(name, holder, outcome, hookOf(holder.source));
    else if (step.isCall && isLibraryView(holder)) viewDoes(name, holder, outcome);
  },
};
