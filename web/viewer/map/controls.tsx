/** @jsx h */
/** @jsxFrag Fragment */
import { Fragment, h } from "../preact.ts";
import { useView } from "../view.ts";
import { type Layer, LAYERS, switched } from "./layers.ts";
import type { Scene } from "./scene.ts";

/** Where in the system the map is, and its switches, which are also its legend. */
export function MapControls({ scene }: { scene: Scene }) {
  const { catalog: { system }, place, go } = useView();
  const { trail, chosen, hidden, allLinks } = scene;
  const ends = allLinks.flatMap(({ from, to }) => [system.members.get(from)!, system.members.get(to)!]);
  const members = [...chosen ? [] : trail.at(-1)!.members, ...ends].filter((member) => member !== chosen);
  const isShown = (id: string) => id === chosen?.id || !hidden.has(system.members.get(id)!.kind);
  const links = allLinks.filter(({ from, to }) => isShown(from) && isShown(to));
  const present = new Set<string>([...links, ...members].map(({ kind }) => kind));
  const steps = trail.map(({ id, label }, index) => ({ label: label || "Whole system", group: index > 0 ? id : "" }));
  return (
    <>
      <nav class="trail" aria-label="Part of the system">
        {(chosen ? steps : steps.slice(0, -1)).map(({ label, group }) => (
          <span>
            <button type="button" class="link" onClick={() => go({ project: "", group })}>{label}</button>
          </span>
        ))}
        <strong>{chosen?.label ?? steps.at(-1)!.label}</strong>
      </nav>
      <div class="chips" role="group" aria-label="What the map shows">
        {(Object.keys(LAYERS) as Layer[]).filter((layer) => present.has(layer)).map((layer) => (
          <label key={layer} class={`chip ${layer}`}>
            <input
              type="checkbox"
              checked={!hidden.has(layer)}
              onChange={({ currentTarget }) =>
                go(switched(place, layer, currentTarget.checked))}
            />
            {LAYERS[layer]}
          </label>
        ))}
      </div>
    </>
  );
}
