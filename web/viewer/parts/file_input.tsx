/** @jsx h */
/** @jsxFrag Fragment */
import { Fragment, h, useRef } from "../preact.ts";

/** A button that asks for a saved inventory. */
export function InventoryButton(
  { label, look, onChoose }: { label: string; look?: string; onChoose(file: File): void },
) {
  const input = useRef<HTMLInputElement>(null);
  const onChange = () => {
    const file = input.current!.files![0];
    // Otherwise choosing the same file again would go unnoticed.
    input.current!.value = "";
    if (file) onChoose(file);
  };
  return (
    <>
      <button type="button" class={look} onClick={() => input.current!.click()}>{label}</button>
      <input hidden type="file" ref={input} accept=".json,.html" onChange={onChange} />
    </>
  );
}
