import { fencedBlock } from "../../formats/markdown.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { FileEntry, Inventory } from "../../inventory/types.ts";
import { counted, printable } from "../formats/terminal_text.ts";

const CONVENTIONS: [RegExp, string][] = [
  [/^(src|source)$/, "Source code"],
  [/^app$/, "Application code"],
  [/^(apps|services)$/, "Applications"],
  [/^(packages|crates|modules)$/, "Packages"],
  [/^(libs?|pkg)$/, "Libraries"],
  [/^cmd$/, "Programs"],
  [/^internal$/, "Packages private to the module"],
  [/^(tests?|__tests__|spec)$/, "Tests"],
  [/^(e2e|cypress)$/, "End-to-end tests"],
  [/^(docs?|documentation|wiki)$/, "Documentation"],
  [/^(adrs?|decisions)$/i, "Decision records"],
  [/^(config|conf|settings)$/, "Configuration"],
  [/^(infra|infrastructure|terraform|bicep|cdk)$/, "Infrastructure as code"],
  [/^(k8s|kubernetes|kubernetes-manifests|kustomize)$/, "Kubernetes manifests"],
  [/^(helm|charts?|helm-chart)$/, "Helm charts"],
  [/^docker$/, "Container files"],
  [/^\.github$/, "GitHub settings and workflows"],
  [/^\.circleci$/, "CircleCI configuration"],
  [/^\.devcontainer$/, "Development container"],
  [/^(\.claude|\.cursor)$/, "Settings of coding agents"],
  [/^(scripts?|tools|bin)$/, "Scripts and tools"],
  [/^(migrations?|prisma)$/, "Database schema and migrations"],
  [/^(db|database)$/, "Database files"],
  [/^(public|static|assets)$/, "Static files"],
  [/^protos?$/, "Protocol Buffers definitions"],
  [/^examples?$/, "Examples"],
];
/** Deeper in a project, only these names mean what they mean at its top. */
const AT_ANY_DEPTH = /^(tests?|__tests__|e2e|migrations?)$/;
/** A folder with such a name may be a package of the program instead. */
const HOLDS_NO_CODE = /^(docs?|documentation|wiki|public|static|assets)$/;
const IS_PROGRAM = /^(?!HTML|S?CSS|Less|SQL|Shell)./;
const MAX_ROWS = 120;
/** Folders of code are opened until the tree has this many rows. */
const READABLE_ROWS = 60;
const FEWEST_TO_OPEN = 4;

class Folder {
  readonly codeCount: number;
  #children?: Folder[];

  /** `name` has several segments where each holds nothing but the next. */
  constructor(readonly path: string, readonly name: string, readonly files: FileEntry[]) {
    this.codeCount = files.filter(({ role, language }) => role === "source" && IS_PROGRAM.test(language ?? "")).length;
  }

  get children(): Folder[] {
    if (this.#children) return this.#children;
    const start = this.path === "." ? 0 : this.path.length + 1;
    const inside = this.files.filter(({ path }) => path.includes("/", start));
    return this.#children = [...groupBy(inside, ({ path }) => path.slice(0, path.indexOf("/", start)))]
      .map(([path, files]) => {
        const whole = start === 0 ? path : commonFolder(path, files);
        return new Folder(whole, whole.slice(start), files);
      });
  }
}

function commonFolder(folder: string, files: FileEntry[]): string {
  const end = files[0]!.path.indexOf("/", folder.length + 1);
  const next = files[0]!.path.slice(0, end + 1);
  return end > 0 && files.every(({ path }) => path.startsWith(next)) ? commonFolder(next.slice(0, -1), files) : folder;
}

/** A fixed phrase for a conventional name, else what the folder holds. */
function describe({ name, files, codeCount }: Folder, isAtTop: boolean): string {
  const isConventional = (isAtTop || AT_ANY_DEPTH.test(name)) &&
    !(HOLDS_NO_CODE.test(name) && codeCount > files.length / 2);
  const phrase = isConventional ? CONVENTIONS.find(([pattern]) => pattern.test(name))?.[1] : undefined;
  const byLanguage = groupBy(files.filter((it) => it.language), (it) => it.language!);
  const [language, own = []] = [...byLanguage].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  const share = own.length === files.length ? "" : `, ${own.length}`;
  const holds = counted(files.length, "file") + (language ? `${share} in ${language}` : "");
  return phrase ? `${phrase} (${holds})` : holds;
}

/** The top folders that hold projects, then those with the most code for each row that opening them costs. */
function openedIn(root: Folder, projects: Set<string>): Set<Folder> {
  const holdsProjects = ({ children }: Folder) => children.some(({ path }) => projects.has(path));
  const opened = new Set([root, ...root.children.filter(holdsProjects)]);
  const shown = [...opened].flatMap(({ children }) => children);
  const codeIn = (folders: Folder[]) => folders.reduce((sum, { codeCount }) => sum + codeCount, 0);
  const worthOf = ({ children }: Folder) => codeIn(children) / Math.sqrt(children.length);
  while (true) {
    const fits = ({ children }: Folder) => children.length > 0 && shown.length + children.length <= READABLE_ROWS;
    const [next] = shown.filter((it) => !opened.has(it) && codeIn(it.children) >= FEWEST_TO_OPEN && fits(it))
      .sort((a, b) => worthOf(b) - worthOf(a));
    if (!next) return opened;
    opened.add(next);
    shown.push(...next.children);
  }
}

/** The folders as a tree, which goes deepest where the code is. */
export function directoryTree({ files, projects }: Pick<Inventory, "files" | "projects">): string | undefined {
  const paths = new Set(projects.map(({ path }) => path));
  const root = new Folder(".", "", files);
  const opened = openedIn(root, paths);
  const rowsOf = (parent: Folder, indent: string): string[][] =>
    parent.children.flatMap((folder, index, all) => {
      const isLast = index === all.length - 1;
      const isAtTop = parent === root || (paths.has(parent.path) && folder.name !== "services");
      return [
        [`${indent}${isLast ? "└──" : "├──"} ${printable(folder.name)}/`, describe(folder, isAtTop)],
        ...opened.has(folder) ? rowsOf(folder, `${indent}${isLast ? " " : "│"}   `) : [],
      ];
    });
  const rows = rowsOf(root, "");
  const hidden = rows.splice(MAX_ROWS).length;
  if (hidden > 0) rows.push(["└── …", counted(hidden, "more folder")]);
  const width = Math.max(...rows.map(([left]) => left!.length));
  return rows.length > 0
    ? fencedBlock(rows.map(([left, right]) => `${left!.padEnd(width)}  ${right}`).join("\n"), "text")
    : undefined;
}
