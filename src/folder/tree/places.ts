// What the names of folders suggest about the files in them.
import { baseName, folderOf } from "../paths.ts";

/**
 * - `inputs`: what tests read. Even a manifest there describes nothing real. `fixtures` may be that.
 * - `helpers`: only its code serves tests, since `testing` is also a category of agent components.
 * - `maybe tests`: a name that features have too, such as `lab-tests`.
 * - `copies`: libraries for the browser. `third party` may hold copies, and `vendor` may be about vendors.
 */
export type HintKind =
  | "inputs"
  | "fixtures"
  | "tests"
  | "maybe tests"
  | "helpers"
  | "copies"
  | "third party"
  | "vendor";

/** A folder whose name suggests that it holds no product code. */
export interface Hint {
  folder: string;
  kind: HintKind;
}

/** Whether a hint is about other people's code that may be the application's own after all. */
export function suggestsCopies({ kind }: Hint): boolean {
  return kind === "vendor" || kind === "third party";
}

/** The folders into which frameworks sort an application's code. */
export const LAYER_NAME =
  /^(controllers?|routes|routers|handlers|resolvers|endpoints|models?|concerns|entity|entities|schemas?|migrations?|migrate|versions|changelogs?|api|http|pages|functions|jobs|tasks|commands|protos?|main|java|kotlin|resources)$/i;

const KIND_OF_TEST =
  /unit|integration|functional|acceptance|system|smoke|regression|contract|component|e2e|end[_-]to[_-]end|api|ui|browser|load|stress|perf|performance|runtime|upgrade|architecture/
    .source;

/** The first that matches a folder's name counts. */
const NAMES: [HintKind, RegExp][] = [
  ["vendor", /^vendor$/i],
  ["third party", /^(vendored|third[_-]party|3rdparty)$/i],
  ["inputs", /^(testdata|test[_-](data|fixtures)|__fixtures__|__snapshots__|__mocks__|\.semgrep)$/i],
  ["fixtures", /^fixtures$/i],
  ["tests", /^(tests?|__tests?__|specs?|e2e|cypress)$|[._-]e2e$/i],
  ["tests", new RegExp(`(^|[._-])(${KIND_OF_TEST})[_-]?tests?$`, "i")],
  ["tests", /\.Tests?(\.\w+)?$/],
  ["maybe tests", /.[._-]tests?$/i],
  ["maybe tests", /\.\w{1,100}Tests?(\.\w+)?$/],
  ["helpers", /^(testing|test[_-]?(utils?|helpers?))$/],
];

const BROWSER_LIBRARIES =
  /(^|\/)(wwwroot\/lib|(static|assets|public|wwwroot)\/([^/]+\/)?vendors?|(js|javascripts?|libs?)\/([^/]+\/)?vendors)$/i;
/** Inside a layer of an application, such a folder is about vendors or third parties, or describes its API. */
const SUBJECT_FOLDER =
  /(^|\/)((controllers?|database)(\/[^/]+)?|routes|pages|handlers|modules|features|services|models|entities|areas|dtos?|src\/main|api\/v\d)\/(vendor|third[_-]party)$|(^|\/)openapi\/specs?$/i;
/** In a Maven or Gradle layout the source set decides, whatever the packages below it are called. */
const SOURCE_SET = /(?:^|\/)src\/(\w+)\/(?:java|kotlin|scala|groovy|resources)$/;
/** In file routes a folder's name is a piece of the URL. */
const ROUTE_FOLDER = /(^|\/)(app|pages|server|routes)\/(\([^/]*\)\/)*api$/;
const ROUTE_FILE = /(^|\/)(src\/routes(?=\/.{0,400}\/\+server\.[jt]s$)|app(?=\/.{0,400}\/route\.[jt]sx?$))/;

interface Place {
  hints: Hint[];
  /** Whether the folders below are named after packages or URLs, and suggest nothing. */
  isSealed: boolean;
}

/** The hints on the folders of one scan. */
export class Places {
  readonly #places = new Map<string, Place>([[".", { hints: [], isSealed: false }]]);
  readonly #dismissed = new Set<Hint>();

  /** The hints of the folders above a file, the outermost first. */
  hintsOn(path: string): readonly Hint[] {
    const { hints } = this.#placeOf(folderOf(path));
    if (hints.length === 0) return hints;
    const routesAt = ROUTE_FILE.exec(path)?.index ?? Infinity;
    return hints.filter((hint) => hint.folder.length <= routesAt && !this.#dismissed.has(hint));
  }

  /** Whether a folder lies among tests, so that nothing is missed where it is absent. */
  holdsOnlyTests(folder: string): boolean {
    return this.#placeOf(folder).hints.some(({ kind }) => kind === "tests" || kind === "inputs");
  }

  /** Records that a folder's name misleads. */
  dismiss(hint: Hint): void {
    this.#dismissed.add(hint);
  }

  #placeOf(folder: string): Place {
    let place = this.#places.get(folder);
    if (!place) this.#places.set(folder, place = placeInside(this.#placeOf(folderOf(folder)), folder));
    return place;
  }
}

function placeInside(outer: Place, folder: string): Place {
  if (outer.isSealed) return outer;
  const sourceSet = SOURCE_SET.exec(folder)?.[1];
  if (sourceSet) {
    const hints = outer.hints.filter((hint) => hint.folder !== folderOf(folder));
    return {
      hints: /test|^(it|integration|e2e|jmh)$/i.test(sourceSet) ? [...hints, { folder, kind: "tests" }] : hints,
      isSealed: true,
    };
  }
  if (ROUTE_FOLDER.test(folder)) return { ...outer, isSealed: true };
  const name = baseName(folder);
  const kind = BROWSER_LIBRARIES.test(folder) ? "copies" : NAMES.find(([, names]) => names.test(name))?.[0];
  return kind && !SUBJECT_FOLDER.test(folder) ? { ...outer, hints: [...outer.hints, { folder, kind }] } : outer;
}
