import { readCode } from "./code/read_code.ts";
import { Findings } from "./facts/findings.ts";
import type { FileSystem } from "./fs/file_system.ts";
import { finishInventory } from "./inventory/finish.ts";
import type { Inventory } from "./inventory/types.ts";
import { findLinks } from "./links/find_links.ts";
import { findProjects } from "./projects/find_projects.ts";
import { detectTechnologies } from "./projects/technologies/detect.ts";
import { readApiSchemas } from "./readers/api_schemas.ts";
import { readDataModels } from "./readers/data_models.ts";
import { readConfiguration } from "./readers/read_configuration.ts";
import { openTree } from "./tree/open_tree.ts";

/** PLACEHOLDER */
export async function scan(fileSystem: FileSystem): Promise<Inventory> {
  const tree = await openTree(fileSystem);
  const map = findProjects(tree);
  const technologies = detectTechnologies(tree, map);
  const configuration = readConfiguration(tree, map);
  const findings = new Findings();
  await readCode({ tree, map, technologies, configuration, findings });
  await readApiSchemas(tree, map, findings);
  const models = readDataModels(tree, map, findings);
  const links = findLinks({ tree, map, technologies, configuration, findings });
  return finishInventory({ tree, map, technologies, findings, models, links });
}
