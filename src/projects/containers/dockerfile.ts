// https://docs.docker.com/reference/dockerfile/
import type { Tree } from "../../folder/tree/tree.ts";
import { type Line, logicalLines } from "../../formats/lines.ts";
import type { Evidence } from "../../inventory/types.ts";
import { perTree } from "../memo.ts";
import { ownFilesNamed } from "../own_files.ts";
import { type ImageReference, parseImage } from "./image_reference.ts";
import { type ContainerVariable, expandVariables, parsePort } from "./variables.ts";

/** A container build. All but `images` and `copies` describe the last stage, with what it takes from earlier ones. */
export interface Dockerfile extends Stage {
  file: string;
  /** The base image of each stage that does not start from another stage or from `scratch`. */
  images: ImageReference[];
  /** What `COPY` and `ADD` take from the build context. */
  copies: string[];
}

interface Stage {
  base?: ImageReference;
  ports: { port: number; at: Evidence }[];
  environment: ContainerVariable[];
  entrypoint?: StartInstruction;
  command?: StartInstruction;
}

interface StartInstruction {
  text: string;
  at: Evidence;
}

const FILE_NAME = /^(Docker|Container)file([.-][\w.-]+)?$|\.(docker|container)file$/i;
const OTHER_FILE =
  /\.(dockerignore|md|txt|[jt]sx?|py|go|rb|rs|java|cs|sh|json|ya?ml|svg|png|j2|tmpl|template|erb|tt)$/i;

/** Every Dockerfile of a tree. */
export const dockerfiles: (tree: Tree) => Dockerfile[] = perTree((tree) =>
  ownFilesNamed(tree, FILE_NAME)
    .filter((file) => !OTHER_FILE.test(file))
    .map((file) => parseDockerfile(file, tree.text(file) ?? ""))
);

/** The images that a Dockerfile builds on whose text starts below a line of another file. */
export function inlineImages(file: string, { text, line }: { text: string; line: number }): ImageReference[] {
  return parseDockerfile(file, "\n".repeat(line) + text).images;
}

function parseDockerfile(file: string, text: string): Dockerfile {
  const images: ImageReference[] = [];
  const copies: string[] = [];
  const stages = new Map<string, Stage>();
  const values = new Map<string, string>();
  const expand = (text: string) => expandVariables(text, (name) => values.get(name));
  let stage: Stage = { ports: [], environment: [] };

  for (const instruction of instructionsOf(text)) {
    const keyword = instruction.text.split(/\s/, 1)[0]!.toUpperCase();
    const rest = instruction.text.slice(keyword.length).trim();
    const words = rest.split(/\s+/).filter((word) => !word.startsWith("--"));
    const at = { file, line: instruction.line };
    switch (keyword) {
      case "FROM": {
        const base = expand(unquote(words[0] ?? ""));
        const earlier = stages.get(base.toLowerCase());
        const image = earlier || base === "scratch" ? undefined : parseImage(base, at);
        if (image) images.push(image);
        stage = {
          base: image,
          ...earlier,
          ports: [...earlier?.ports ?? []],
          environment: [...earlier?.environment ?? []],
        };
        if (words[2]) stages.set(words[2].toLowerCase(), stage);
        break;
      }
      case "ARG":
      case "ENV":
        for (const [name, written] of assignmentsOf(rest)) {
          values.set(name, expand(written));
          if (keyword === "ENV") stage.environment.push({ name, value: values.get(name), at });
        }
        break;
      case "EXPOSE":
        for (const port of words.map(expand).map(unquote).map(parsePort)) if (port) stage.ports.push({ port, at });
        break;
      case "COPY":
      case "ADD":
        if (!rest.includes("--from=")) copies.push(...localSources(words));
        break;
      case "ENTRYPOINT":
        stage.entrypoint = { text: commandLine(rest), at };
        break;
      case "CMD":
        stage.command = { text: commandLine(rest), at };
    }
  }
  return { file, images, copies, ...stage };
}

/** The instructions, without the bodies of here-documents, whose lines can look like instructions. */
function instructionsOf(text: string): Line[] {
  const continuation = /^#\s?escape\s?=\s?`/im.test(text.slice(0, 200)) ? "`" : "\\";
  let terminator: string | undefined;
  return logicalLines(text, { continuation }).filter((line) => {
    const isInstruction = terminator === undefined;
    if (isInstruction) terminator = /(?<!<)<<-?["']?([A-Za-z_]\w*)/.exec(line.text)?.[1];
    else if (line.text === terminator) terminator = undefined;
    return isInstruction;
  });
}

/** What a `COPY` or an `ADD` takes from the build context, and not from a URL or a here-document. */
function localSources(words: string[]): string[] {
  return words.slice(0, -1).map((word) => word.replace(/[[",]/g, "")).filter((it) => !/^(\w+:\/\/|<<)/.test(it));
}

/** Reads `A=1 B="2"`, or the older `A 1`. */
function assignmentsOf(text: string): [name: string, value: string][] {
  const single = /^([\w.]+)\s+([^=\s].*)/.exec(text);
  const matches = single ? [single] : [...text.matchAll(/(?<!\S)([\w.]+)=("(?:\\.|[^"\\])*"|'[^']*'|\S*)/g)];
  return matches.map(([, name, value]) => [name!, unquote(value!)]);
}

function unquote(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, "$2");
}

/** Writes the list form of a command as one line. */
function commandLine(text: string): string {
  if (!text.startsWith("[")) return text;
  const words = text.match(/(?<!\\)"(?:\\.|[^"\\])*"/g) ?? [];
  return words.map((word) => /\s/.test(word) ? word : unquote(word)).join(" ");
}
