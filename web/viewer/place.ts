import { useEffect, useState } from "./preact.ts";

/** What the viewer shows. It lives in the URL's fragment, so that Back works and a view can be shared. */
export interface Place {
  tab: string;
  query: string;
  project: string;
}

function readPlace(): Place {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return {
    tab: fragment.get("tab") ?? "overview",
    query: fragment.get("query") ?? "",
    project: fragment.get("project") ?? "",
  };
}

/** The place, and a way to change part of it. Typing replaces the entry in the history; all else adds one. */
export function usePlace(): [Place, (change: Partial<Place>) => void] {
  const [place, setPlace] = useState(readPlace);
  useEffect(() => {
    const follow = () => setPlace(readPlace());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return [place, (change) => {
    const next = { ...place, ...change };
    const fragment = `#${new URLSearchParams(Object.entries(next).filter(([, value]) => value))}`;
    if ("query" in change && place.query && next.query) location.replace(fragment);
    else location.hash = fragment;
    setPlace(next);
  }];
}
