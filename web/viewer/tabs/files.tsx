/** @jsx h */
import type { FileEntry } from "../../../src/inventory/types.ts";
import { counted } from "../../../src/output/formats/terminal_text.ts";
import { h, useMemo, useState } from "../preact.ts";
import { matcher, Table } from "../table.tsx";
import type { TabProps } from "./tab.ts";

const PAGE_SIZE = 200;

/** The files as a tree whose folders are drawn when they are opened. A search lists the paths that match. */
export function Files({ inventory: { files }, place: { query } }: TabProps) {
  const matching = useMemo(() => {
    const matches = matcher(query);
    return query ? files.filter(({ path }) => matches(path)) : files;
  }, [files, query]);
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
      rows={matching}
      query=""
      columns={[{ title: "File", text: ({ path }) => path, code: true }, { title: "Role", text: ({ role }) => role }]}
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
          ? <Folder key={entry[0]} name={entry[0]} files={entry[1]} start={start + entry[0].length + 1} />
          : (
            <li class="file" key={entry.path}>
              {entry.path.slice(start)} <small>{entry.role === "source" ? entry.language : entry.role}</small>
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

function Folder({ name, files, start }: { name: string; files: FileEntry[]; start: number }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          {name}/ <small>{counted(files.length, "file")}</small>
        </summary>
        {isOpen && <Children files={files} start={start} />}
      </details>
    </li>
  );
}
