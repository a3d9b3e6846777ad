// https://www.php.net/manual/en/funcref.php
import type { StandardLibrary } from "../../ir/language.ts";

export const STANDARD: StandardLibrary = {
  functions: {
    "variable": "getenv env",
    "format": "sprintf",
    "folderOf": "dirname",
    "concatLists": "array_merge",
    "baseName": "basename",
    "matchFiles": "glob",
    "mapItems": "array_map",
    "text.join": "implode",
    "keys": "array_keys",
    "values": "array_values",
    "call": "call_user_func",
    "text.trimstart": "ltrim",
    "text.trimend": "rtrim",
    "text.trim": "trim",
    "text.lower": "strtolower",
    "text.upper": "strtoupper",
  },
  environment: "_ENV",
};
