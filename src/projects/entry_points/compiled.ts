// Languages whose programs start in a main function.
import { folderOf, joinPath, withoutPackageFolders } from "../../folder/paths.ts";
import { hasInCode } from "../../folder/tree/code_text.ts";
import type { EntryPoint } from "../../inventory/types.ts";
import { withWrapper } from "../commands/wrappers.ts";
import { entryAt, type EntryContext } from "./context.ts";

const SERVER_CODE =
  /ListenAndServe|\.Serve\(|\.Listen\(|SpringApplication|runApplication|embeddedServer|EngineMain|Micronaut\.(run|build)|Quarkus\.run|extends Application<|ServerBuilder|HttpServer::new|axum::serve|rocket::/;
const TOOL_PATH = /(^|\/)(tools?|scripts?|examples?|hack|contrib|gen|generate|migrat\w*)\/|[_-]tool\/|(cli|ctl)\b/i;
const PARSES_COMMANDS = /\b(cli\.App|cli\.Command|cobra\.Command)\{/;
const JVM_MAIN = / main ?\((?<=(?:\bstatic void|^(?:suspend )?fun|@JvmStatic\s{1,20}fun) main ?\()/m;
const SPRING_SERVER = /@Enable(Eureka|Config|Admin)Server\b/;
const DOTNET_SDKS: [RegExp, EntryPoint["type"]][] = [
  [/Sdk\.BlazorWebAssembly|<UseMaui>/, "web"],
  [/Sdk\.Worker/, "worker"],
  [/Sdk\.Web\b/, "server"],
];

interface Program {
  file: string;
  line: number;
  text: string;
  command?: string;
}

function goPrograms(cx: EntryContext): Program[] {
  const isIgnored = (file: string) => /^\/\/go:build ignore/m.test(cx.tree.text(file)!);
  return cx.search(["Go"], /^func main\(\)/m).filter(({ file, text }) =>
    /^package main\b/m.test(text) && !isIgnored(file)
  )
    .map((it) => ({ ...it, command: `go run ${`./${folderOf(cx.local(it.file))}`.replace(/^\.\/\.$/, ".")}` }));
}

function jvmPrograms(cx: EntryContext): Program[] {
  return cx.search(["Java", "Kotlin", "Groovy"], JVM_MAIN).filter(({ file }) => !/(^|\/)\.mvn\//.test(file))
    .map((it) => ({ ...it, command: jvmCommand(cx, it.text) }));
}

function rustPrograms(cx: EntryContext): Program[] {
  return cx.search(["Rust"], /^(?:pub )?(?:async )?fn main\(|^#\[(?:rocket::)?launch\]/m)
    .map((it) => ({ ...it, command: cargoCommand(cx, it.file) })).filter(({ command }) => command);
}

/** The main functions of Go, Java, Kotlin, Groovy and Rust. */
export function compiledEntryPoints(cx: EntryContext): EntryPoint[] {
  const all = [...goPrograms(cx), ...jvmPrograms(cx), ...rustPrograms(cx)];
  const own = all.filter(({ file }) => !cx.isExample(file));
  const programs = own.length > 0 ? own : all;
  const products = programs.filter(({ file }) => !TOOL_PATH.test(withoutPackageFolders(cx.local(file))));
  // A framework's own generator depends on the framework, and serves nothing.
  const isCommandLine = ({ text }: Program) =>
    /^(cmd|tools?)\//.test(cx.project.path) && !SERVER_CODE.test(text) && PARSES_COMMANDS.test(text);
  const typeOf = (program: Program): EntryPoint["type"] => {
    const path = cx.local(program.file);
    const isProduct = products.includes(program);
    if (isCommandLine(program)) return "cli";
    if (SPRING_SERVER.test(program.text) || (isProduct && cx.serves && products.length === 1)) return "server";
    if (/worker|consumer/i.test(withoutPackageFolders(program.file))) return "worker";
    const isServer = cx.serves
      ? /server|api|web/i.test(path) || !path.includes("/") || SERVER_CODE.test(program.text)
      : /ListenAndServe|\.Serve\(/.test(program.text);
    return isProduct && isServer ? "server" : "cli";
  };
  return programs.flatMap((program) => entryAt(program.file, typeOf(program), program.command, program.line));
}

/** How Cargo runs a file; nothing for one that is no binary, such as a build script or an example. */
function cargoCommand(cx: EntryContext, file: string): string | undefined {
  if (file.endsWith("src/main.rs")) return "cargo run";
  const declared = cx.tree.data(joinPath(cx.project.path, "Cargo.toml")).get("bin").items
    .find((target) => joinPath(cx.project.path, target.get("path").text ?? "") === file);
  const name = declared?.get("name").text ?? /(?:^|\/)src\/bin\/([^/]+)(?:\/main)?\.rs$/.exec(file)?.[1];
  return name && `cargo run --bin ${name}`;
}

function jvmCommand(cx: EntryContext, text: string): string | undefined {
  const isMaven = cx.firstFile("pom.xml") !== undefined;
  const tool = withWrapper(isMaven ? "mvn" : "gradle", cx.project.path, (file) => cx.tree.file(file) !== undefined);
  if (text.includes("@SpringBootApplication")) return `${tool} ${isMaven ? "spring-boot:run" : "bootRun"}`;
  return cx.uses("Quarkus") ? `${tool} ${isMaven ? "quarkus:dev" : "quarkusDev"}` : undefined;
}

/** A .NET project's `Program.cs`. Its SDK says what kind of program it is. */
export function dotnetEntryPoints(cx: EntryContext): EntryPoint[] {
  const manifest = cx.project.manifests.find((file) => file.endsWith(".csproj"));
  if (!manifest) return [];
  const text = cx.tree.text(manifest) ?? "";
  // The `Main` of a MAUI application is one platform's, and `dotnet run` needs to be told which.
  if (cx.firstFile("MauiProgram.cs")) return entryAt(cx.firstFile("MauiProgram.cs"), "web");
  const [main] = cx.search(["C#"], / Main\((?<=\bstatic (?:async )?(?:void|int|Task(?:<int>)?) Main\()/);
  const file = main?.file ?? cx.firstFile("Program.cs", "AppHost.cs");
  const other = file && hasInCode(cx.tree, file, /AddHostedService/) ? "worker" : "cli";
  const type = DOTNET_SDKS.find(([sdk]) => sdk.test(text))?.[1] ?? (cx.serves ? "server" : other);
  return entryAt(file, type, "dotnet run", main?.line);
}
