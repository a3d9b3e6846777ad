import { useEffect, useMemo, useState } from "./preact.ts";

const FIELDS = [
  "tab",
  "query",
  /** The chosen box of the map. If it is a project, the other tabs show only its facts. */
  "project",
  /** The open group of the map. */
  "group",
  /** The map's layers that were switched on, and off, between commas. */
  "show",
  "hide",
  /** The model in the middle of the diagram. */
  "model",
  /** A state of authentication. */
  "auth",
  /** A column's title, after `-` for descending. */
  "sort",
  /** The id of the open fact. */
  "fact",
] as const;

/** What the viewer shows. It lives in the URL's fragment, so that Back works and a view can be shared. */
export type Place = Record<typeof FIELDS[number], string>;

export type Go = (change: Partial<Place>) => void;

function placeAt(fragment: string): Place {
  const values = new URLSearchParams(fragment.slice(1));
  return Object.fromEntries(FIELDS.map((field) => [field, values.get(field) ?? ""])) as Place;
}

function fragmentOf(place: Place): string {
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
}

/** The place, and a way to change part of it. Typing on replaces the entry in the history; all else adds one. */
export function usePlace(): [Place, Go] {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const follow = () => setFragment(location.hash);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  const go = useMemo((): Go => (change) => {
    const place = placeAt(location.hash);
    const leavesTab = change.tab !== undefined && change.tab !== place.tab;
    const next = fragmentOf({ ...place, ...leavesTab && { sort: "" }, ...change });
    if (next === fragmentOf(place)) return;
    const isTypingOn = Boolean(change.query && place.query);
    history[isTypingOn ? "replaceState" : "pushState"]({ isAfterFact: place.fact !== "" }, "", next);
    setFragment(next);
  }, []);
  return [useMemo(() => placeAt(fragment), [fragment]), go];
}

/** Whether Back leads to another open fact. */
export function isAfterFact(): boolean {
  return history.state?.isAfterFact === true;
}

/** Empties the address, for an Inventory that has nothing to do with the last. */
export function forgetPlace(): void {
  history.replaceState(null, "", "#");
}
