// A PHP server needs no framework and no routes: a script answers under its own name, or calls a controller by one.
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { DOCUMENT_THEM, orAccept } from "../../inventory/remedies.ts";
import type { Endpoint } from "../../inventory/types.ts";
import type { ProjectMap } from "../../projects/project_map.ts";

const LEAST_FILES = 3;
const CONTROLLER = /(^|\/)controllers?\//i;
const READS_REQUEST = /\$_(GET|POST|REQUEST)\[|php:\/\/input/;

/** Reports each project whose code answers requests, where no endpoint and no other gap says so. */
export function reportUnreadScripts(tree: Tree, map: ProjectMap, endpoints: Endpoint[]): void {
  const isPhp = (file: string) => file.endsWith(".php");
  const told = new Set([
    ...endpoints.flatMap(({ project, evidence }) => isPhp(evidence[0]!.file) ? project : []),
    ...endpoints.flatMap(({ handlerAt }) => handlerAt && isPhp(handlerAt.file) ? map.projectOf(handlerAt.file) : []),
    ...tree.gaps.filter(({ affects }) => affects?.includes("endpoints")).map(({ file = "." }) => map.projectOf(file)),
  ]);
  const scripts = tree.files.filter((it) => isPhp(it.path) && isCode(it)).map(({ path }) => path);
  for (const [project, own] of groupBy(scripts, map.projectOf)) {
    if (told.has(project) || !own.some((path) => /(^|\/)index\.php$/.test(path))) continue;
    const answering = own.filter((path) => CONTROLLER.test(path) || READS_REQUEST.test(tree.text(path) ?? ""));
    if (answering.length < LEAST_FILES) continue;
    tree.gap({
      kind: "unsupported",
      message: "Files of this project answer requests without a route that was read, so its endpoints are not listed",
      remedy: orAccept(DOCUMENT_THEM, "unsupported", answering[0]!),
      affects: ["endpoints"],
      file: answering[0],
      count: answering.length,
    });
  }
}
