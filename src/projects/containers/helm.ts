// https://helm.sh/docs/topics/charts/
import { baseName, folderOf, foldersUpFrom, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { Data } from "../../formats/data.ts";
import { isSecret } from "../../inventory/secrets/names.ts";
import type { Evidence } from "../../inventory/types.ts";
import { perTree } from "../memo.ts";
import { ownFilesNamed } from "../own_files.ts";

/** A Helm chart, as it is installed with no values but its own. */
export interface Chart {
  name: string;
  folder: string;
  appVersion?: string;
  values: Data;
  /** The charts that are installed with it. */
  dependencies: { name: string; at: Evidence }[];
}

const ACTION = /\{\{-? ?([^{}\n]{1,300}?) ?-?\}\}/g;
const NAME_HELPER = /^(?:include|template) "[\w.-]{1,100}\.(?:fullname|name)" [.$]$/;
/** What can stand in a line of YAML, in quotes or not, and leave its structure as it is. */
const PLAIN_VALUE = /^[\w./][\w./:@=,+-]{0,300}$/;

/** The charts of a tree, by their folders. */
export const helmCharts: (tree: Tree) => Map<string, Chart> = perTree((tree) =>
  new Map(ownFilesNamed(tree, /^Chart\.yaml$/).map((file) => [folderOf(file), readChart(tree, file)]))
);

function readChart(tree: Tree, file: string): Chart {
  const [folder, data] = [folderOf(file), tree.data(file)];
  const values = tree.data(joinPath(folder, "values.yaml"));
  const dependencies = [file, joinPath(folder, "requirements.yaml")].flatMap((file) =>
    tree.data(file).get("dependencies").items.filter((it) => isEnabled(it, values))
      .map((it) => ({ name: it.get("name").text ?? "", at: { file, line: it.line } }))
  );
  const name = data.get("name").text ?? baseName(folder);
  return { name, folder, appVersion: data.get("appVersion").text, values, dependencies };
}

/** The first of a dependency's conditions that has a value decides, and else its tags. */
function isEnabled(dependency: Data, values: Data): boolean {
  const conditions = dependency.get("condition").text?.split(",") ?? [];
  const decided = conditions.map((path) => values.get(...path.trim().split(".")).text).find(Boolean);
  if (decided) return decided !== "false";
  const tags = dependency.get("tags").texts.flatMap((tag) => values.get("tags", tag).texts);
  return tags.length === 0 || tags.includes("true");
}

/** A chart's template with the actions filled in that only fetch a value. The release is named after the chart. */
export function withChartValues(tree: Tree, file: string, text: string): string {
  const [chart, parent] = foldersUpFrom(folderOf(file)).flatMap((folder) => helmCharts(tree).get(folder) ?? []);
  if (!chart) return text;
  const sources = [parent?.values.get(chart.name) ?? Data.NONE, chart.values];
  const operand = (word: string): string | undefined => {
    const [, object, ...path] = word.split(".");
    if (word.startsWith('"')) return word.slice(1, -1);
    if (/^\$?\.(Chart|Release)\.Name$/.test(word) || NAME_HELPER.test(word)) return chart.name;
    if (object === "Chart" && path[0] === "AppVersion") return chart.appVersion;
    if (object !== "Values") return /^\d+$/.test(word) ? word : undefined;
    const from = path[0] === "global" && parent ? [parent.values, chart.values] : sources;
    const value = from.map((values) => values.get(...path).text).find(Boolean) ?? "";
    return isSecret(path.join("."), value) ? undefined : value;
  };
  return text.replace(ACTION, (written, pipeline: string) => {
    const value = evaluate(pipeline, operand);
    return value && PLAIN_VALUE.test(value) ? value : written;
  });
}

/** An empty text is a value that is not set; undefined is one that is not known. */
function evaluate(pipeline: string, operand: (word: string) => string | undefined): string | undefined {
  const [first = "", ...filters] = pipeline.split("|").map((part) => part.trim());
  const [, fallback, subject = first] = /^default (\S+) (\S+)$/.exec(first) ?? [];
  let value = operand(subject);
  for (const filter of fallback ? [`default ${fallback}`, ...filters] : filters) {
    if (filter.startsWith("default ")) value = value === "" ? operand(filter.slice("default ".length)) : value;
    else if (!/^(s?quote|toString|int|trim|trunc 63|trimSuffix "-")$/.test(filter)) return undefined;
  }
  return value;
}
