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
const MAX_ROWS = 120;

/** A fixed phrase for a conventional name, else what the folder holds. */
function describe(name: string, files: FileEntry[]): string {
  const phrase = CONVENTIONS.find(([pattern]) => pattern.test(name))?.[1];
  const [language, own = []] =
    [...groupBy(files.filter((it) => it.language), (it) => it.language!)].sort(([, a], [, b]) =>
      b.length - a.length
    )[0] ?? [];
  const holds = counted(files.length, "file") +
    (language ? (own.length === files.length ? ` in ${language}` : `, ${own.length} in ${language}`) : "");
  return phrase ? `${phrase} (${holds})` : holds;
}

/** The top folders as a tree, each with the projects directly inside it. */
export function directoryTree({ files, projects }: Pick<Inventory, "files" | "projects">): string | undefined {
  const paths = new Set(projects.map(({ path }) => path));
  const below = (
    all: FileEntry[],
    depth: number,
  ) => [
    ...groupBy(all.filter(({ path }) => path.split("/").length > depth + 1), ({ path }) => path.split("/")[depth]!),
  ];
  const rows = below(files, 0).flatMap(([name, own], index, all) => {
    const isLast = index === all.length - 1;
    const children = below(own, 1).filter(([child]) =>
      paths.has(`${name}/${child}`) || /^(src|app|internal|pkg|cmd|lib)$/.test(name)
    );
    return [
      [`${isLast ? "└──" : "├──"} ${printable(name)}/`, describe(name, own)],
      ...children.map((
        [child, inner],
        at,
      ) => [
        `${isLast ? " " : "│"}   ${at === children.length - 1 ? "└──" : "├──"} ${printable(child)}/`,
        describe(child === "services" ? "" : child, inner),
      ]),
    ];
  });
  const hidden = rows.splice(MAX_ROWS).length;
  if (hidden > 0) rows.push(["└── …", `${counted(hidden, "more folder")}`]);
  const width = Math.max(...rows.map(([left]) => left!.length));
  return rows.length > 0
    ? fencedBlock(rows.map(([left, right]) => `${left!.padEnd(width)}  ${right}`).join("\n"), "text")
    : undefined;
}
