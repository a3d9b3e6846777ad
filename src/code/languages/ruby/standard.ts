// https://docs.ruby-lang.org/en/master/
import type { StandardLibrary } from "../../ir/language.ts";

export const STANDARD: StandardLibrary = {
  functions: {
    "variable": "ENV.fetch",
    "format": "format sprintf",
    "joinPaths": "File.join",
    "range": "Range.new",
    "url": "URI",
    "identity": "String",
  },
  environment: "ENV",
};
