import { baseName } from "../../fs/paths.ts";
import type { EntryPoint } from "../../inventory/types.ts";
import { entryAt, type EntryContext } from "./context.ts";

const APPLICATION =
  / = (FastAPI|Starlette|Litestar|Flask|Celery|create_app|get_[aw]sgi_application)\((?<=^(\w+)(?:: \w+)? = \w+\()/m;
const MAIN_GUARD = /if __name__ == ["']__main__(?<=^.{24})/m;

/** Application objects, Django's `manage.py`, and modules that run as programs. */
export function pythonEntryPoints(cx: EntryContext): EntryPoint[] {
  const applications = cx.search(["Python"], APPLICATION).flatMap(({ file, line, match: [, maker, variable] }) => {
    const module = cx.local(file).replace(/^src\/|(\/__init__)?\.py$/g, "").replaceAll("/", ".");
    if (maker === "Celery") return entryAt(file, "worker", `celery -A ${module} worker`, line);
    const isFlask = maker === "Flask" || (maker === "create_app" && cx.uses("Flask"));
    const server = isFlask ? `flask --app ${module} run` : `uvicorn ${module}:${variable}`;
    return entryAt(
      file,
      "server",
      maker!.startsWith("get_") || !(isFlask || cx.uses("Uvicorn", "FastAPI")) ? undefined : server,
      line,
    );
  });
  const programs = cx.search(["Python"], MAIN_GUARD).filter(({ file }) => !applications.some((it) => it.file === file));
  return [
    ...applications,
    ...programs.flatMap(({ file, line, text }) => {
      const command = `python ${cx.local(file)}`;
      if (baseName(file) === "manage.py" && cx.uses("Django")) {
        return entryAt(file, "server", `${command} runserver`, line);
      }
      return entryAt(
        file,
        /\bgrpc(\.aio)?\.server\(|\buvicorn\.run\(|\bapp\.run\(/.test(text) ? "server" : "cli",
        command,
        line,
      );
    }),
  ];
}

/** The project's file behind `package.module:application` or `-m package.module` in a command line. */
export function moduleRunBy(command: string, cx: EntryContext): string | undefined {
  const modules = [...command.matchAll(/[\s"']([a-z_][\w.]{0,200}):[a-z_]|\s-m ([a-z_][\w.]{0,200})/g)];
  const paths = modules.map((match) => (match[1] ?? match[2]!).replaceAll(".", "/"));
  return cx.firstFile(
    ...paths.flatMap((path) => [`${path}.py`, `src/${path}.py`, `${path}/__main__.py`, `${path}/__init__.py`]),
  );
}
