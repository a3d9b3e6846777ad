// https://docs.oracle.com/en/java/javase/21/docs/api/, https://kotlinlang.org/api/core/kotlin-stdlib/
import type { StandardLibrary } from "../../ir/language.ts";

export const STANDARD: StandardLibrary = {
  functions: {
    "variable": "System.getenv java.lang.System.getenv getenv",
    "format": "String.format java.lang.String.format",
    "url": "URL URI java.net.URI.create URI.create",
    "identity": "String String.valueOf Objects.requireNonNull java.util.Objects.requireNonNull",
    "list":
      "listOf listOfNotNull mutableListOf arrayOf setOf List.of Set.of Arrays.asList Collections.singletonList Collections.singleton " +
      "java.util.List.of java.util.Set.of java.util.Arrays.asList java.util.Collections.singletonList " +
      "java.util.Collections.singleton",
  },
  containers: {
    list: "List MutableList ArrayList Set MutableSet HashSet Collection Iterable Stream Sequence Flow Flux",
    map: "Map MutableMap HashMap LinkedHashMap",
    nullable: "Optional",
    same: "CompletableFuture CompletionStage Mono Uni",
  },
};
