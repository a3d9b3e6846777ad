// https://learn.microsoft.com/dotnet/api/
import type { StandardLibrary } from "../../ir/language.ts";

export const STANDARD: StandardLibrary = {
  functions: {
    "variable": "Environment.GetEnvironmentVariable System.Environment.GetEnvironmentVariable",
    "format": "string.Format String.Format",
    "concatTexts": "string.Concat",
    "url": "Uri",
  },
  containers: {
    list:
      "List IList IReadOnlyList ICollection IReadOnlyCollection IEnumerable IAsyncEnumerable IQueryable HashSet ISet IReadOnlySet Collection ObservableCollection IOrderedEnumerable ImmutableArray ImmutableList",
    map: "Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary ImmutableDictionary",
    nullable: "Nullable",
    same: "Task ValueTask",
  },
  collectionMethods: {
    same: "Where FindAll OrderBy OrderByDescending ThenBy ThenByDescending Distinct DistinctBy Skip Take " +
      "SkipWhile TakeWhile Concat Union Except Intersect Append Reverse ToList ToArray ToHashSet " +
      "AsEnumerable AsQueryable AsReadOnly",
    item: "FirstOrDefault LastOrDefault SingleOrDefault ElementAtOrDefault Find MinBy MaxBy",
    certain: "First Last Single ElementAt",
    maps: "Select ConvertAll",
    flattens: "SelectMany",
    visits: "ForEach Select SelectMany ConvertAll Where Find FindAll First FirstOrDefault Last LastOrDefault " +
      "Single SingleOrDefault OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy SkipWhile " +
      "TakeWhile MinBy MaxBy Any All Count Exists RemoveAll Sum Min Max GroupBy ToDictionary ToLookup",
  },
  mapMethods: { item: "GetValueOrDefault" },
};
