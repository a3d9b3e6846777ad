/** @jsx h */
/** @jsxFrag Fragment */
import { DOUBTS } from "../../../src/output/formats/explanations.ts";
import { type Entry, stepsOf } from "../catalog/entries.ts";
import { bundleWithId } from "../map/bundles.ts";
import { ProjectLink, Title } from "../parts/links.tsx";
import { isAfterFact } from "../place.ts";
import { Fragment, h, useLayoutEffect, useRef } from "../preact.ts";
import { useView } from "../view.ts";
import { BundleFacts, LinkFacts } from "./arrow.tsx";
import { Effects } from "./effects.tsx";
import { CallFacts, EndpointFacts } from "./endpoint.tsx";
import { EventFacts } from "./event.tsx";
import { Steps } from "./evidence.tsx";
import { GapFacts } from "./gap.tsx";
import { ModelFacts } from "./model.tsx";
import { FileFacts, SchemaFacts, TechnologyFacts } from "./others.tsx";

/** The fact that the address names. */
export function FactDialog() {
  const { catalog, place: { fact: id }, go } = useView();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current!, document.activeElement as HTMLElement];
    element.showModal();
    return () => (element.close(), opener?.focus());
  }, []);
  useLayoutEffect(() => {
    dialog.current!.scrollTop = 0;
    dialog.current!.querySelector("h2")!.focus();
  }, [id]);

  const entry = catalog.withId(id);
  const bundle = entry ? undefined : bundleWithId(id, catalog.system);
  const close = () => go({ fact: "" });
  const owner = catalog.projects.size > 1 && entry?.kind !== "link" && entry?.project;
  return (
    <dialog
      ref={dialog}
      class="fact"
      aria-labelledby="fact-title"
      onCancel={close}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div key={id}>
        <header>
          <p>
            <span class="kind">{entry?.kind ?? (bundle && "arrow")}</span>
            {owner && [" of ", <ProjectLink path={owner} />]}
          </p>
          {isAfterFact() && <button type="button" onClick={() => history.back()}>Back</button>}
          <button type="button" onClick={close}>Close</button>
          <h2 id="fact-title" tabIndex={-1}>{entry ? <Title entry={entry} /> : bundle?.title ?? "No such fact"}</h2>
        </header>
        {entry && <EntryFacts entry={entry} />}
        {bundle && <BundleFacts bundle={bundle} />}
        {!entry && !bundle && <p>The address names a fact that this inventory does not have.</p>}
      </div>
    </dialog>
  );
}

function EntryFacts({ entry }: { entry: Entry }) {
  const doubts = "uncertain" in entry.fact ? entry.fact.uncertain : undefined;
  return (
    <>
      {doubts?.map((doubt) => (
        <p>
          <span class="tag amber">{doubt}</span> {DOUBTS[doubt]}
        </p>
      ))}
      {factsOf(entry)}
      <Steps steps={stepsOf(entry)} />
    </>
  );
}

function factsOf(entry: Entry) {
  switch (entry.kind) {
    case "endpoint":
      return <EndpointFacts endpoint={entry.fact} />;
    case "call":
      return <CallFacts call={entry.fact} />;
    case "model":
      return <ModelFacts model={entry.fact} />;
    case "event":
      return <EventFacts event={entry.fact} />;
    case "link":
      return <LinkFacts link={entry.fact} />;
    case "gap":
      return <GapFacts gap={entry.fact} />;
    case "schema":
      return <SchemaFacts entry={entry} />;
    case "technology":
      return <TechnologyFacts uses={entry.fact} />;
    case "file":
      return <FileFacts entry={entry} />;
    case "schedule":
      return [<p>{entry.detail}</p>, <Effects actor={entry.fact} />];
    default:
      return <p>{entry.detail}</p>;
  }
}
