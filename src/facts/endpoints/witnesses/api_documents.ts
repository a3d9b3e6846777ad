// Reads the OpenAPI and Swagger documents of a tree. https://spec.openapis.org/oas/latest
import { HTTP_VERBS } from "../../../adapters/shared/handlers.ts";
import type { Tree } from "../../../folder/tree/tree.ts";
import { Data } from "../../../formats/data.ts";
import { perTree } from "../../../projects/memo.ts";
import { ownFilesNamed } from "../../../projects/own_files.ts";
import type { Operation, Testimony } from "./operation.ts";
import { followed } from "./references.ts";

/** A name that lets a file be read for this alone. Reading every JSON file of a tree would cost more than the rest. */
const LIKELY_PATH = /api|swagger|spec|schema|contract|oas\b|docs?\/|resources\//i;
const VERSION_KEY = /^["']?(?:openapi|swagger)["']?: ?["']?[23]\.|"(?:openapi|swagger)" ?: ?"[23]\./m;

export const apiDocuments: (tree: Tree) => Testimony[] = perTree((tree) =>
  ownFilesNamed(tree, /\.(json|ya?ml)$/)
    .filter((file) => LIKELY_PATH.test(file) && VERSION_KEY.test(tree.text(file, { quietly: true }) ?? ""))
    .map((file) => ({ file, base: baseOf(tree.data(file)), operations: operationsOf(tree, file) }))
    .filter(({ operations }) => operations.length > 0)
);

/** The path of the first server, with the defaults of its variables. */
function baseOf(document: Data): string {
  const [server = Data.NONE] = document.get("servers").items;
  const url = server.get("url").text?.replace(
    /\{(\w+)\}/g,
    (_, name) => server.get("variables", name, "default").text ?? "",
  );
  const path = (document.get("basePath").text ?? url ?? "").replace(/^(\w*:)?\/\/[^/]*/, "");
  return path.startsWith("/") ? path.replace(/\/$/, "") : "";
}

function operationsOf(tree: Tree, root: string): Operation[] {
  const document = tree.data(root);
  const paths = followed(tree, { file: root, data: document.get("paths") });
  return paths.data.entries.filter(([path]) => path.startsWith("/")).flatMap(([path, written]) => {
    const { file, data: pathItem } = followed(tree, { file: paths.file, data: written });
    return pathItem.entries.filter(([key]) => HTTP_VERBS.includes(key.toUpperCase())).map(([key, data]) => ({
      method: key.toUpperCase(),
      path: path.split(/[?#]/)[0]!,
      at: { file, line: data.line },
      entry: { ...followed(tree, { file, data }), pathItem, document },
    }));
  });
}
