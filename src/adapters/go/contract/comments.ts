// Finds the comment from which a tool documents an endpoint.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input, Target } from "../../../code/adapter/contract.ts";
import type { Type } from "../../../code/adapter/views.ts";
import { baseName, folderOf } from "../../../folder/paths.ts";
import type { Body, Reply } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";

const MARK = /@(?:[rR]outer|Success|BasePath)\b|swagger:\w/;
const SWAG_ROUTE = /^\s?\s?\s?@(?:deprecated)?router\s{1,40}(\S{1,300})\s{1,40}\[(\w+)\]/i;
const GO_SWAGGER_ROUTE = /^\s?swagger:(?:route|operation) (\w+) (\S{1,300})/;

/** Consecutive lines of comment, without their slashes. */
export interface Comment {
  file: string;
  lines: string[];
  /** The name of the type or the function below it, and the lines of that. */
  subject: string | undefined;
  start: number;
  end: number;
  routes: { verb: string; path: string }[];
}

/** What a comment says of an endpoint. */
export interface Documented {
  parameters: Input[];
  isSecured: boolean;
  request(): Body | undefined;
  responses(): Reply[];
}

/** What the comments of a project hold. */
export interface Commentary {
  comments: Comment[];
  basePaths: string[];
  /** One file of each folder, by the folder's name. */
  packages: Map<string, string[]>;
}

const shapeOf = (path: string) =>
  `/${path}`.replace(/\{[^{}]*\}|[:*]\w+/g, "{}").replace(/\/+/g, "/").replace(/\/$/, "");

function routeIn(line: string): Comment["routes"] {
  const [swag, other] = [SWAG_ROUTE.exec(line), GO_SWAGGER_ROUTE.exec(line)];
  const [verb, path] = swag ? [swag[2], swag[1]] : other?.slice(1) ?? [];
  return verb ? [{ verb: verb.toUpperCase(), path: shapeOf(path!) }] : [];
}

function commentsIn(file: string, text: string): Comment[] {
  const comments: Comment[] = [];
  let lines: string[] = [];
  let open: Comment | undefined;
  text.split("\n").forEach((line, index) => {
    const content = line.trim();
    if (content.startsWith("//")) return void lines.push(content.slice(2));
    const declared = /^(?:func (?:\([^)]{0,200}\) )?|type )(\w+)/.exec(line)?.[1];
    if (declared) open = undefined;
    if (lines.some((it) => MARK.test(it))) {
      const subject = declared ?? /^(\w+) struct/.exec(content)?.[1];
      comments.push({
        file,
        lines,
        subject,
        start: index + 1,
        end: declared ? index + 1 : 0,
        routes: lines.flatMap(routeIn),
      });
      if (declared) open = comments.at(-1);
    }
    if (open) open.end = index + 1;
    if (line.startsWith("}")) open = undefined;
    lines = [];
  });
  return comments;
}

export const commentaryOf = remembered((project, cx): Commentary => {
  const files = cx.files(project, "**/*.go");
  const comments = files.flatMap((file) => MARK.test(cx.text(file)) ? commentsIn(file, cx.text(file)) : []);
  const bases = comments.flatMap(({ lines }) => lines.flatMap((it) => /@BasePath\s{1,40}(\S+)/.exec(it)?.[1] ?? []));
  const packages = new Map<string, string[]>();
  for (const [folder, file] of new Map(files.map((it) => [folderOf(it), it]))) {
    packages.set(baseName(folder), [...packages.get(baseName(folder)) ?? [], file]);
  }
  return { comments, basePaths: ["", ...bases.map(shapeOf)], packages };
});

/** The comment above the handler or the function that makes it, else the one that names the endpoint's whole path. */
export function commentOn({ method, path, handler }: Target, { comments, basePaths }: Commentary): Comment | undefined {
  const whole = shapeOf(path);
  const hasVerb = ({ verb }: Comment["routes"][0]) => verb === method || method === "ANY" || method === "WS";
  const names = (comment: Comment, fits: (path: string) => boolean) =>
    comment.routes.some((it) => hasVerb(it) && fits(it.path));
  const isWhole = (it: string) => basePaths.some((base) => base + it === whole);
  const isEnd = (it: string) => whole.endsWith(it);
  const { file, line = 0 } = handler?.site ?? {};
  const beside = comments.filter((it) => it.file === file);
  const above = beside.find(({ start, end }) => start <= line && line <= end);
  if (above && names(above, isEnd)) return above;
  return beside.find((it) => names(it, isWhole)) ?? comments.find((it) => names(it, isWhole)) ??
    (above && (above.start === line || above.routes.length === 0) ? above : undefined);
}

/** The type of a name such as `model.User`, whose package the file need not import. */
export function typeNamed(name: string, args: Type[], file: string, { packages }: Commentary, cx: Context): Type {
  const path = name.split(".");
  const direct = cx.typeNamed(path, file, args);
  if (direct.declaration || path.length < 2 || direct.origin?.includes("/")) return direct;
  const homes = [...packages.get(path[0]!) ?? [], file];
  return homes.map((home) => cx.typeNamed(path.slice(1), home, args)).find((it) => it.declaration) ?? direct;
}
