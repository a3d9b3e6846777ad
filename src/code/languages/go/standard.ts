// https://pkg.go.dev/std
import type { StandardLibrary } from "../../ir/language.ts";

export const STANDARD: StandardLibrary = {
  functions: {
    "variable": "os.Getenv os.LookupEnv",
    "format": "fmt.Sprintf",
    "joinPaths": "path.Join path/filepath.Join net/url.JoinPath",
    "joinTexts": "strings.Join",
    "append": "append",
    "url": "net/url.Parse",
    "identity": "string",
    "text.split": "strings.Split",
    "text.removeprefix": "strings.TrimPrefix",
    "text.removesuffix": "strings.TrimSuffix",
    "text.startswith": "strings.HasPrefix",
    "text.endswith": "strings.HasSuffix",
    "text.trimstart": "strings.TrimLeft",
    "text.trimend": "strings.TrimRight",
    "text.trim": "strings.Trim strings.TrimSpace",
    "text.lower": "strings.ToLower",
    "text.upper": "strings.ToUpper",
    "text.replace": "strings.ReplaceAll strings.Replace",
  },
  containers: { list: "Seq" },
};
