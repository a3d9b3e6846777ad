/** @jsx h */
import { type ComponentChildren, h, useEffect, useRef } from "../preact.ts";

/** Buttons behind one. It closes on a choice, on Escape and on a click elsewhere. */
export function Menu({ label, children }: { label: string; children: ComponentChildren }) {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const element = menu.current!;
    const close = ({ target }: Event) => {
      if (target instanceof HTMLButtonElement || !element.contains(target as Node)) element.open = false;
    };
    addEventListener("click", close);
    return () => removeEventListener("click", close);
  }, []);
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key !== "Escape") return;
    menu.current!.open = false;
    menu.current!.querySelector("summary")!.focus();
  };
  return (
    <details class="menu" ref={menu} onKeyDown={onKeyDown}>
      <summary>{label}</summary>
      <div>{children}</div>
    </details>
  );
}
