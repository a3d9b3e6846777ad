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
      "List IList IReadOnlyList ICollection IReadOnlyCollection IEnumerable IAsyncEnumerable IQueryable HashSet ISet",
    map: "Dictionary IDictionary IReadOnlyDictionary",
    nullable: "Nullable",
    same: "Task ValueTask Lazy",
  },
};
