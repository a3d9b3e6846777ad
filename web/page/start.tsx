/** @jsx h */
import { InventoryButton } from "../viewer/parts/file_input.tsx";
import { type ComponentChildren, h, useRef } from "../viewer/preact.ts";
import { exampleSource } from "./example.ts";
import type { Source } from "./messages.ts";
import { fromInput, pickFolder } from "./sources.ts";

interface Props {
  open(chosen: Source | File | Promise<Source>): void;
  /** The progress of a scan, shown in place of the choices. */
  progress?: ComponentChildren;
  notice?: ComponentChildren;
}

/** The first screen. */
export function Start({ open, progress, notice }: Props) {
  const folderInput = useRef<HTMLInputElement>(null);
  const chooseFolder = () => {
    const picked = pickFolder();
    if (picked) open(picked);
    else folderInput.current!.click();
  };
  return (
    <main class="start">
      <h1>reposcan</h1>
      <p>
        See what a repository holds: its stack, endpoints, data models, events and the links between its services, each
        with its file and line.
      </p>
      <div class="drop">
        {progress || (
          <div>
            <p>Drop a folder anywhere on this page</p>
            <div class="choices">
              <button type="button" class="primary" onClick={chooseFolder}>Choose a folder</button>
              <button type="button" onClick={() => open(exampleSource())}>Try the example</button>
              <InventoryButton label="Open a saved inventory" onChoose={open} />
            </div>
          </div>
        )}
      </div>
      {notice}
      <p>
        Nothing leaves this machine. The scan runs in this page, which is not allowed to use the network, and it never
        runs the code that it reads.
      </p>
      <input
        hidden
        type="file"
        ref={folderInput}
        {...{ webkitdirectory: true }}
        onChange={({ currentTarget }) => {
          open(fromInput(currentTarget.files!));
          currentTarget.value = "";
        }}
      />
    </main>
  );
}
