import { buildGradle } from "./build_gradle.ts";
import { cargoToml } from "./cargo_toml.ts";
import { composerJson } from "./composer_json.ts";
import { denoJson } from "./deno_json.ts";
import { dotnetProject, dotnetSolution, packagesConfig } from "./dotnet_project.ts";
import { gemfile } from "./gemfile.ts";
import { goMod, goWork } from "./go_mod.ts";
import { lernaJson, nxJson, nxProject, pnpmWorkspace, turboJson } from "./javascript_workspaces.ts";
import type { ManifestReader } from "./manifest.ts";
import { packageJson } from "./package_json.ts";
import { packageSwift } from "./package_swift.ts";
import { pipfile } from "./pipfile.ts";
import { pomXml } from "./pom_xml.ts";
import { pubspecYaml } from "./pubspec_yaml.ts";
import { pyprojectToml } from "./pyproject_toml.ts";
import { requirementsTxt } from "./requirements_txt.ts";
import { settingsGradle } from "./settings_gradle.ts";
import { setupCfg } from "./setup_cfg.ts";
import { setupPy } from "./setup_py.ts";

/** Every kind of manifest. Where a folder has several, the first names the project: a back end outranks its assets. */
export const MANIFEST_READERS: ManifestReader[] = [
  goMod,
  cargoToml,
  pomXml,
  buildGradle,
  dotnetProject,
  pyprojectToml,
  setupCfg,
  setupPy,
  composerJson,
  gemfile,
  packageSwift,
  pubspecYaml,
  nxProject,
  packageJson,
  denoJson,
  pipfile,
  requirementsTxt,
  packagesConfig,
  goWork,
  settingsGradle,
  dotnetSolution,
  pnpmWorkspace,
  lernaJson,
  turboJson,
  nxJson,
];
