import { baseName } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { orAccept } from "../../inventory/remedies.ts";
import { ownFilesNamed } from "../own_files.ts";

/** The manifests of Mix, sbt, Leiningen, Clojure's tools, Cabal, rebar, Bazel, Conan, vcpkg, conda and Paket. */
const UNREAD =
  /^(mix\.exs|build\.sbt|project\.clj|deps\.edn|rebar\.config|MODULE\.bazel|conanfile\.(txt|py)|vcpkg\.json|environment\.ya?ml|paket\.dependencies)$|\.cabal$/;

/** Says where dependencies are declared in a format that has no reader, so that their absence is not taken for none. */
export function reportUnreadManifests(tree: Tree): void {
  for (const file of ownFilesNamed(tree, UNREAD)) {
    // Many tools have a file of this name.
    if (baseName(file).startsWith("environment") && !/^dependencies:/m.test(tree.text(file) ?? "")) continue;
    tree.gap({
      kind: "unsupported",
      message: "This kind of manifest is not read, so its dependencies are not listed",
      remedy: orAccept("Look them up in the file", "unsupported", file),
      affects: ["dependencies"],
      file,
    });
  }
}
