// Silence has to mean that there are no endpoints, data models or events, so a library that would declare some is a gap.
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { isServerFramework } from "../../inventory/categories.ts";
import { COMMIT_SCHEMA, DOCUMENT_THEM, NAME_THE_CALLS, orAccept } from "../../inventory/remedies.ts";
import type { DataModel, Dependency, MessageEvent, Technology } from "../../inventory/types.ts";
import { localImports } from "../../projects/local_imports.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { isForDevelopment } from "../../projects/technologies/detect.ts";
import { recognize } from "../../projects/technologies/table.ts";

/** Libraries of the technology table that no adapter reads. */
interface Unsupported {
  /** Tested against a technology's name, `@` and the ecosystem of the package. */
  names: RegExp;
  lost: "data models" | "events";
  /** Whether migrations, or a library on top of it, may give the same facts. */
  hasOtherSource?: boolean;
}

const UNSUPPORTED: Unsupported[] = [
  { names: /^(MongoEngine|Beanie|Mongoid|Marten|Room)@/, lost: "data models" },
  { names: /^(Objection\.js|Bookshelf|NHibernate|Sequel)@/, lost: "data models", hasOtherSource: true },
  { names: /^(RQ|Huey|Wolverine|Watermill|Axon|Eventuate|Symfony Messenger)@/, lost: "events" },
  { names: /^(Sidekiq|Resque|Delayed Job|GoodJob|Solid Queue|Laravel Horizon|Agenda|Inngest)@/, lost: "events" },
  { names: /^(Apache Pulsar|RocketMQ|Amazon Kinesis|Azure Event Hubs)@/, lost: "events", hasOtherSource: true },
  {
    names: /^(MQTT|Amazon SQS|Amazon SNS|Google Pub\/Sub)@(?!npm)|^Azure Service Bus@(?!npm|nuget)/,
    lost: "events",
    hasOtherSource: true,
  },
  {
    names: /^(Kafka|RabbitMQ|NATS)@(cargo|rubygems|composer)$|^NATS@(maven|nuget)$/,
    lost: "events",
    hasOtherSource: true,
  },
];

/** Languages that can use the frameworks of Java and of C#, and that are not read. */
const UNREAD_CODE = /(^|\/)src\/main\/.{0,400}\.(groovy|scala|clj)$|\.(fs|vb)$/;

function unreadCodeByProject(tree: Tree, map: ProjectMap): Map<string, Tree["files"][number]> {
  const files = tree.files.filter((it) => isCode(it) && UNREAD_CODE.test(it.path));
  return new Map(files.toReversed().map((it) => [map.projectOf(it.path), it]));
}

function reportUnreadLanguage(
  { name, project }: Technology,
  unread: Map<string, Tree["files"][number]>,
  tree: Tree,
): void {
  const file = unread.get(project);
  if (!file) return;
  unread.delete(project);
  tree.gap({
    kind: "unsupported",
    message: `Code in ${file.language} is not read, so the endpoints that it declares with ${name} are missing`,
    remedy: orAccept(DOCUMENT_THEM, "unsupported", file.path),
    affects: ["endpoints"],
    file: file.path,
  });
}

/** Reports the server frameworks whose names are not among those that the adapters cover. */
export function reportUnsupportedFrameworks(
  tree: Tree,
  map: ProjectMap,
  technologies: Technology[],
  covered: Set<string>,
): void {
  const withCode = projectsWithCode(tree, map);
  const frameworks = technologies.filter(isServerFramework);
  const imports = frameworks.every(({ name }) => covered.has(name)) ? [] : localImports(map.projects);
  const unread = frameworks.length > 0 ? unreadCodeByProject(tree, map) : new Map();
  // The library of a project that has the same framework is the same cause.
  const isLibrary = ({ name, project }: Technology) =>
    imports.some(({ from, to }) => to === project && frameworks.some((it) => it.name === name && it.project === from));
  for (const technology of frameworks.filter((it) => !isLibrary(it))) {
    const { name, evidence } = technology;
    if (covered.has(name)) reportUnreadLanguage(technology, unread, tree);
    if (covered.has(name) || !withCode.has(technology.project) || isForDevelopment(technology, map)) continue;
    tree.gap({
      kind: "unsupported",
      message: `${name} has no adapter, so its endpoints may be missing`,
      remedy: orAccept(DOCUMENT_THEM, "unsupported", evidence[0]!.file),
      affects: ["endpoints"],
      ...evidence[0],
    });
  }
}

/** Reports the mappers and the brokers' clients that a project's code may use at run time, and that are not read. */
export function reportUnsupportedLibraries(
  tree: Tree,
  map: ProjectMap,
  models: DataModel[],
  events: MessageEvent[],
): void {
  const sent = events.filter(({ transport }) => transport !== "in-process");
  const withCode = projectsWithCode(tree, map);
  const dependencies = new Set([...withCode].flatMap((project) => map.visibleDependencies(project)));
  const reported = new Set<string>();
  for (const dependency of dependencies) {
    for (const { name, lost, hasOtherSource } of unsupportedIn(dependency)) {
      const [at] = dependency.evidence;
      const project = map.projectOf(at!.file);
      const found = lost === "events" ? sent : models;
      // The modules of a build often share a client that only one of them calls.
      const isRead = sent.some(({ transport }) => name.toLowerCase().endsWith(transport));
      const isCovered = hasOtherSource &&
        (isRead || found.some((it) => it.project === project || !withCode.has(project)));
      if (isCovered || reported.has(`${project}\0${name}`)) continue;
      reported.add(`${project}\0${name}`);
      tree.gap({
        kind: "unsupported",
        message: `This use of ${name} is not read, so its ${lost} are not listed`,
        remedy: orAccept(lost === "events" ? NAME_THE_CALLS : COMMIT_SCHEMA, "unsupported", at!.file),
        affects: [lost === "events" ? "events" : "models"],
        ...at,
      });
    }
  }
}

function projectsWithCode(tree: Tree, map: ProjectMap): Set<string> {
  return new Set(tree.files.filter(isCode).map(({ path }) => map.projectOf(path)));
}

function unsupportedIn({ ecosystem, name, scope }: Dependency): (Unsupported & { name: string })[] {
  if (scope !== "runtime") return [];
  return recognize(ecosystem, name).flatMap(({ technology: { name } }) =>
    UNSUPPORTED.filter(({ names }) => names.test(`${name}@${ecosystem}`)).map((it) => ({ ...it, name }))
  );
}
