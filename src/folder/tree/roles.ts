import type { FileEntry, FileRole } from "../../inventory/types.ts";
import { baseName } from "../paths.ts";

const VENDORED_FOLDER =
  /(^|\/)(vendor|vendored|third[_-]party|3rdparty|wwwroot\/lib|(static|assets|public|wwwroot|js|javascripts?|libs?)\/([^/]+\/)?vendors)\//i;
/** Inside a layer of an application, such a folder is about vendors or third parties, or describes its API. */
const SUBJECT_FOLDER =
  /(?<=(^|\/)((controllers?|database)(\/[^/]+)?|routes|handlers|modules|features|services|models|entities|areas|dtos?|api\/v\d)\/)(vendor|third[_-]party)\/|(?<=(^|\/)openapi\/)specs?\//i;
/** Inputs of tests: even a manifest here describes nothing real. */
const FIXTURE_FOLDER =
  /(^|\/)(testdata|test[_-](data|fixtures)|__fixtures__|__snapshots__|__mocks__|fixtures|\.semgrep)\//i;
const TEST_FOLDER =
  /(^|\/)(tests?|__tests?__|specs?|e2e|cypress|[\w.-]+[._-](e2e|tests?)|(unit|integration|functional)[_-]?tests?)\//i;
/** Only the code in these serves tests. `testing` is also a category of agent components. */
const HELPER_FOLDER = /(^|\/)(testing|test[_-]?(utils?|helpers?))\//;
const DOTNET_TEST_FOLDER = /\.\w*Tests?(\.\w+)?\//;
/** In a Maven or Gradle layout the source set decides, whatever the packages below it are called. */
const SOURCE_SET = /(?:^|\/)src\/(\w+)\/(?:java|kotlin|scala|groovy|resources)\//;
/** In file routes a folder's name is a piece of the URL. */
const ROUTE_FOLDERS = /(^|\/)(app|pages|server|routes)\/(\([^/]*\)\/)*api\/.*|(?<=(^|\/)src\/routes\/).*(?=\+server)/;
const TEST_FILE = /[._-](test|spec|cy|stories)\.\w+$|^(test_.*|conftest|tests)\.py$|Tests?\.(cs|php|swift)$/;

const MANIFEST =
  /^(package\.json|deno\.jsonc?|project\.json|pyproject\.toml|Pipfile|setup\.(py|cfg)|pom\.xml|(build|settings)\.gradle(\.kts)?|packages\.config|go\.(mod|work)|Cargo\.toml|Gemfile|composer\.json|Package\.swift)$|\.((cs|fs|vb)proj|slnx?|gemspec)$/;
const REQUIREMENTS = /(^|\/)(([\w.-]*[._-])?requirements([._-][\w.-]+)?|requirements\/[\w.-]+)\.(txt|in)$/i;
const LOCK = /\.lockb?$|[.-]lock\.(json|ya?ml)$|^(go\.(work\.)?sum|npm-shrinkwrap\.json|Package\.resolved)$/;
const GENERATED =
  /[.-]min\.(js|css)$|\.(js|css)\.map$|\.pb(\.\w+)?\.(go|cc|h)$|_pb2(_grpc)?\.pyi?$|_pb\.(js|ts|rb|d\.ts)$|Grpc\.(java|cs)$|\.(Designer|g)\.cs$/;
const DOCUMENTATION = /\.(mdx?|mdc|markdown|rst|adoc)$|^(README|LICEN[CS]E|CHANGELOG|NOTICE|AUTHORS|COPYING)/i;
const ASSET =
  /\.(png|jpe?g|gif|svg|ico|icns|webp|avif|bmp|tiff?|psd|woff2?|ttf|otf|eot|mp[34]|wav|ogg|webm|mov|pdf|zip|gz|tgz|xz|7z|jar|war|dll|exe|so|dylib|bin|wasm|docx?|xlsx?|pptx?|p12|pfx|jks|pyc)$/i;
const DATA = /\.(csv|tsv|jsonl|ndjson|geojson|po|pot|mo|xlf|xliff|resx|parquet|sqlite3?|db|dat|log|snap|ipynb|txt)$/i;
const TRANSLATIONS = /(^|\/)(locales?|i18n|lang|translations|Localization)\/.*\.(json|ya?ml|xml|properties)$/;
/** Laravel and some others keep translations as code, in a folder or a file for each locale. */
const TRANSLATED_CODE = /(^|\/)(locales?|i18n|lang|translations)\/[a-z]{2}([_-]\w{2,8})?(\/[^/]+)?\.(php|[jt]s)$/;
const CONFIG_SCRIPT = /\.config\.[cm]?[jt]s$|^\..*rc\.c?js$|\.gradle\.kts$/;
const AGENT_FOLDER = /(^|\/)(\.claude|\.cursor|skills|agents|commands)\//;

/** What a file is for, by its path. */
export function roleOf(path: string, language: string | undefined): FileRole {
  const name = baseName(path);
  if (DOCUMENTATION.test(name) && !language && (AGENT_FOLDER.test(path) || !FIXTURE_FOLDER.test(path))) {
    return FIXTURE_FOLDER.test(path) && TEST_FOLDER.test(path) ? "test" : "documentation";
  }
  const { role, holdsTests, holdsHelpers } = placeOf(
    path.slice(0, name.startsWith("+server") ? undefined : -name.length),
  );
  if (role) return role;
  if (MANIFEST.test(name) || (!language && REQUIREMENTS.test(path))) return "manifest";
  if (LOCK.test(name)) return "lock";
  if (ASSET.test(name)) return "asset";
  if (GENERATED.test(name)) return "generated";
  if ((holdsTests || TEST_FILE.test(name)) && (language || !AGENT_FOLDER.test(path))) return "test";
  if (language && holdsHelpers) return "test";
  if (language && TRANSLATED_CODE.test(path)) return "data";
  if (language) return CONFIG_SCRIPT.test(name) && !/(^|\/)src\//.test(path) ? "config" : "source";
  return (DATA.test(name) && name !== "CMakeLists.txt" && name !== "runtime.txt") || TRANSLATIONS.test(path)
    ? "data"
    : "config";
}

/** What a file's folders say about its role. */
interface Place {
  folders: string;
  role?: FileRole;
  holdsTests: boolean;
  holdsHelpers: boolean;
}

/** Files come sorted, so most share the folders of the one before. */
let latest: Place | undefined;

function placeOf(folders: string): Place {
  if (latest?.folders === folders) return latest;
  const sourceSet = SOURCE_SET.exec(folders);
  const deciding = sourceSet
    ? folders.slice(0, sourceSet.index + 1)
    : folders.replace(ROUTE_FOLDERS, "/").replace(SUBJECT_FOLDER, "");
  return latest = {
    folders,
    role: VENDORED_FOLDER.test(deciding) ? "vendored" : FIXTURE_FOLDER.test(deciding) ? "test" : undefined,
    holdsTests: /test|^it$/i.test(sourceSet?.[1] ?? "") || TEST_FOLDER.test(deciding) ||
      DOTNET_TEST_FOLDER.test(deciding),
    holdsHelpers: HELPER_FOLDER.test(deciding),
  };
}

const NO_STATEMENTS = /\.(d\.[cm]?ts|pyi|css|s[ac]ss|less|html?)$/;

/** Whether a file is source that can do something, unlike a style sheet, a page or a declaration of types. */
export function isCode({ role, path }: FileEntry): boolean {
  return role === "source" && !NO_STATEMENTS.test(path);
}

const GENERATED_MARK = /Code generated .{0,200}DO NOT EDIT|<auto-generated|@generated\b/;
/** No minifier leaves such a line, so the long lines below it are embedded data. */
const WRITTEN_IMPORT = /^(import .{1,100} from |const .{1,100} = require\().{1,100}$/m;
const MINIFIED_LINE_LENGTH = 250;

/** Whether a source file's text shows that a program wrote it. Minified code is told by the length of its lines. */
export function looksGenerated(text: string, language: string): boolean {
  const head = text.slice(0, 1000);
  // Diesel marks its schema as generated, and that file is the only place where the tables are declared.
  if (language !== "Rust" && GENERATED_MARK.test(head)) return true;
  if (language !== "JavaScript" || text.length < 50_000) return false;
  if (text.includes("__webpack_require__")) return true;
  return !WRITTEN_IMPORT.test(head) && text.length / text.split("\n").length > MINIFIED_LINE_LENGTH;
}
