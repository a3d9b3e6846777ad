// The annotations from which tools write API documents. Several of them stand in comments, so this reads text.
import { isCode } from "../../../folder/tree/roles.ts";
import type { Tree } from "../../../folder/tree/tree.ts";
import { lineFinder } from "../../../formats/lines.ts";
import type { ProjectMap } from "../../../projects/project_map.ts";
import type { Operation, Testimony } from "./operation.ts";

const VERB = "(?<verb>[gG]et|[pP]ost|[pP]ut|[pP]atch|[dD]elete|GET|POST|PUT|PATCH|DELETE)";
const PATH = String.raw`(?<path>/[^\s"':]{0,300})`;

/** By the extension of a file. */
const NOTATIONS: Record<string, string[]> = {
  // https://github.com/swaggo/swag and https://goswagger.io/go-swagger/reference/annotations/route/
  go: [String.raw`// ?\s?@Router\s{1,40}${PATH}\s{1,40}\[${VERB}\]`, `swagger:(?:route|operation) ${VERB} ${PATH}`],
  // https://zircote.github.io/swagger-php/
  php: [String.raw`(?:OA|SWG)\\${VERB}\([^()]{0,400}?\bpath ?[:=] ?["']${PATH}`],
  // https://docs.rs/utoipa/latest/utoipa/attr.path.html
  rs: [String.raw`utoipa::path\(\s{0,40}${VERB},[^()]{0,200}?\bpath = "${PATH}`],
  // https://javalin.io/plugins/openapi
  java: [String.raw`@OpenApi\([^@]{0,400}?\bpath = "${PATH}"[^@]{0,400}?\bmethods? = [[{]?HttpMethod\.${VERB}`],
  // https://github.com/Surnet/swagger-jsdoc
  js: [String.raw`@(?:openapi|swagger)[\s*]{1,40}["']?${PATH}["']?:[\s*]{1,60}${VERB}:`],
};
const SAME_NOTATION: Record<string, string> = { kt: "java", ts: "js", mjs: "js", cjs: "js" };
const BASE_PATH = /\/\/ ?\s?@BasePath\s{1,40}(\/\S{0,200})/;

/** What the annotations of a project's code say. */
export function annotationsIn(tree: Tree, map: ProjectMap, project: string): Testimony {
  const files = tree.filesBelow(project).filter((it) => isCode(it) && map.projectOf(it.path) === project);
  const texts = files.map(({ path }) => ({ file: path, text: tree.text(path, { quietly: true }) ?? "" }));
  const base = texts.map(({ file, text }) => file.endsWith(".go") && BASE_PATH.exec(text)?.[1]).find(Boolean) || "";
  return { file: project, base: base.replace(/\/$/, ""), operations: texts.flatMap(operationsIn) };
}

function operationsIn({ file, text }: { file: string; text: string }): Operation[] {
  const extension = file.slice(file.lastIndexOf(".") + 1);
  const matches = (NOTATIONS[SAME_NOTATION[extension] ?? extension] ?? [])
    .flatMap((notation) => [...text.matchAll(new RegExp(notation, "g"))]);
  if (matches.length === 0) return [];
  const lineAt = lineFinder(text);
  return matches.map(({ groups, index }) => (
    { method: groups!.verb!.toUpperCase(), path: groups!.path!, at: { file, line: lineAt(index) } }
  ));
}
