import { type Data, FormatError } from "./data.ts";
import { parseJson } from "./json.ts";
import { parseDotenv, parseIni, parsePropertyDocuments } from "./properties.ts";
import { parseToml } from "./toml.ts";
import { parseYaml } from "./yaml.ts";

/** Suffixes of a copy that is meant to be filled in, as in `config.yml.example`. */
const SAMPLE_SUFFIX = /\.(example|sample|dist|template|default)$/;

const PARSERS: [fileName: RegExp, parse: (text: string) => Data | Data[]][] = [
  [/\.json[c5]?$/, parseJson],
  [/\.ya?ml$/, parseYaml],
  [/\.toml$|^pipfile$/, parseToml],
  [/\.properties$/, parsePropertyDocuments],
  [/\.(ini|cfg)$/, parseIni],
  [/(^|\.)env($|[.-])/, parseDotenv],
];

/** Parses a file in the format that its name shows. Only YAML and properties hold several documents. Throws a `FormatError`. */
export function parseDocuments(path: string, text: string): Data[] {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase().replace(SAMPLE_SUFFIX, "");
  const parse = PARSERS.find(([fileName]) => fileName.test(name))?.[1];
  if (!parse) throw new FormatError("The file's name shows no known format");
  return [parse(text)].flat().filter((document) => document.exists);
}
