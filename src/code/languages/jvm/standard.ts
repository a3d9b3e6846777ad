// https://docs.oracle.com/en/java/javase/21/docs/api/, https://kotlinlang.org/api/core/kotlin-stdlib/
import type { StandardLibrary } from "../../ir/language.ts";

/** Classes of `java.util`, which Kotlin and a wildcard import name without their package. */
function inUtil(names: string): string {
  return names.split(" ").flatMap((name) => [name, `java.util.${name}`]).join(" ");
}

export const STANDARD: StandardLibrary = {
  functions: {
    "variable": "System.getenv java.lang.System.getenv getenv",
    "format": "String.format java.lang.String.format",
    "url": "URL URI java.net.URI.create URI.create",
    "identity": "String String.valueOf Objects.requireNonNull java.util.Objects.requireNonNull " +
      // A text is true unless it is empty.
      "org.springframework.util.StringUtils.hasText org.springframework.util.StringUtils.hasLength",
    "copyOfList": inUtil("ArrayList LinkedList"),
    "copyOfMap": inUtil("HashMap LinkedHashMap TreeMap"),
    "list":
      "listOf listOfNotNull mutableListOf arrayOf setOf List.of Set.of Arrays.asList Collections.singletonList Collections.singleton " +
      "java.util.List.of java.util.Set.of java.util.Arrays.asList java.util.Collections.singletonList " +
      "java.util.Collections.singleton",
  },
  containers: {
    list:
      "List MutableList ArrayList LinkedList Set MutableSet HashSet LinkedHashSet TreeSet SortedSet Collection MutableCollection Queue Deque Iterable Stream Sequence Flow Flux",
    map: "Map MutableMap HashMap LinkedHashMap TreeMap SortedMap ConcurrentMap ConcurrentHashMap",
    nullable: "Optional",
    same: "CompletableFuture CompletionStage Mono Uni",
  },
  collectionMethods: {
    same: "stream parallelStream filter filterNot filterNotNull sorted sortedBy sortedByDescending sortedWith " +
      "reversed distinct distinctBy limit skip take drop takeWhile dropWhile peek onEach subList toList " +
      "toSet toMutableList toMutableSet toTypedArray asSequence orEmpty",
    item: "findFirst findAny min max find findLast firstOrNull lastOrNull singleOrNull getOrNull minByOrNull " +
      "maxByOrNull",
    certain: "get getFirst getLast first last single elementAt random minBy maxBy",
    maps: "map mapNotNull",
    flattens: "flatMap",
    visits: "forEach onEach peek map mapNotNull flatMap filter filterNot find findLast first firstOrNull last " +
      "lastOrNull single sortedBy sortedByDescending distinctBy takeWhile dropWhile minBy maxBy minByOrNull " +
      "maxByOrNull any all none anyMatch allMatch noneMatch count removeIf groupBy associate associateBy " +
      "associateWith partition sumOf joinToString indexOfFirst mapToInt mapToLong",
  },
  mapMethods: { certain: "get getValue getOrDefault getOrPut getOrElse computeIfAbsent", items: "values" },
  optionalMethods: {
    same: "filter",
    certain: "get orElse orElseGet orElseThrow",
    maps: "map",
    flattens: "flatMap",
    visits: "filter map flatMap ifPresent ifPresentOrElse",
  },
};
