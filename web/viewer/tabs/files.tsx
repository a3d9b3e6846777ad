/** @jsx h */
import type { FileEntry } from "../../../src/inventory/types.ts";
import { FactLink } from "../parts/links.tsx";
import { Table } from "../parts/table.tsx";
import { counted } from "../parts/text.ts";
import { h, useMemo, useState } from "../preact.ts";
import { useView } from "../view.ts";

const PAGE_SIZE = 100;

/** The files as a tree whose folders are drawn when they are opened. A search lists the paths that match. */
export function Files() {
  const { inventory: { files }, place: { query } } = useView();
  if (!query && files.length > 0) {
    return (
      <div class="tree">
        <Children files={files} start={0} />
      </div>
    );
  }
  return (
    <Table<FileEntry>
      label="files"
      rows={files}
      columns={[
        { title: "File", text: ({ path }) => path, cell: (it) => <FactLink fact={it} />, look: "main" },
        { title: "Role", text: ({ role }) => role, look: "quiet" },
      ]}
    />
  );
}

/** `start` is where the names below this folder begin in each path. */
function Children({ files, start }: { files: FileEntry[]; start: number }) {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const entries = useMemo(() => {
    const folders = new Map<string, FileEntry[]>();
    const own: FileEntry[] = [];
    for (const file of files) {
      const end = file.path.indexOf("/", start);
      const name = file.path.slice(start, end);
      if (end < 0) own.push(file);
      else if (!folders.get(name)?.push(file)) folders.set(name, [file]);
    }
    return [...folders, ...own];
  }, [files]);
  return (
    <ul>
      {entries.slice(0, limit).map((entry) =>
        Array.isArray(entry)
          ? (
            <Folder
              key={entry[0]}
              name={entry[0]}
              files={entry[1]}
              start={start + entry[0].length + 1}
              isAlone={entries.length === 1}
            />
          )
          : (
            <li class="file" key={entry.path}>
              <FactLink fact={entry}>{entry.path.slice(start)}</FactLink>{" "}
              <small>{entry.role === "source" ? entry.language : entry.role}</small>
            </li>
          )
      )}
      {entries.length > limit && (
        <li>
          <button type="button" onClick={() => setLimit(limit + PAGE_SIZE)}>Show more</button>
        </li>
      )}
    </ul>
  );
}

function Folder(
  { name, files, start, isAlone }: { name: string; files: FileEntry[]; start: number; isAlone: boolean },
) {
  const [isOpen, setOpen] = useState(isAlone);
  return (
    <li>
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          {name}/ <small>{counted(files.length, "file")}</small>
        </summary>
        {isOpen && <Children files={files} start={start} />}
      </details>
    </li>
  );
}
