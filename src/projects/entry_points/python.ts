import { baseName } from "../../folder/paths.ts";
import type { EntryPoint } from "../../inventory/types.ts";
import { entryAt, type EntryContext } from "./context.ts";

const APPLICATION =
  / = (FastAPI|Starlette|Litestar|Flask|Celery|create_app|get_[aw]sgi_application)\((?<=^(\w+)(?:: \w+)? = \w+\()/m;
const SERVER_CODE = /\bgrpc(\.aio)?\.server\(|\buvicorn\.run\(|\bapp\.run\(/;
const MAIN_GUARD = /if __name__ == ["']__main__(?<=^.{24})/m;

/** Application objects, Django's `manage.py`, and modules that run as programs. */
export function pythonEntryPoints(cx: EntryContext): EntryPoint[] {
  const applications = cx.search(["Python"], APPLICATION).flatMap(({ file, line, match: [, maker, variable] }) =>
    entryAt(file, maker === "Celery" ? "worker" : "server", startCommand(cx, file, maker!, variable!), line)
  );
  const known = new Set([...applications, ...cx.project.entryPoints].map(({ file }) => file));
  const programs = cx.search(["Python"], MAIN_GUARD).filter(({ file }) => !known.has(file)).flatMap(
    ({ file, line, text }) => {
      const command = `python ${cx.local(file)}`;
      return baseName(file) === "manage.py" && cx.uses("Django")
        ? entryAt(file, "server", `${command} runserver`, line)
        : entryAt(file, SERVER_CODE.test(text) ? "server" : "cli", command, line);
    },
  );
  return [...applications, ...programs];
}

function startCommand(cx: EntryContext, file: string, maker: string, variable: string): string | undefined {
  const module = cx.local(file).replace(/^src\/|(\/__init__)?\.py$/g, "").replaceAll("/", ".");
  if (maker === "Celery") return `celery -A ${module} worker`;
  if (maker === "Flask" || (maker === "create_app" && cx.uses("Flask"))) return flaskCommand(cx, module);
  return !maker.startsWith("get_") && cx.uses("Uvicorn", "FastAPI") ? `uvicorn ${module}:${variable}` : undefined;
}

/** Flask has the option `--app` since 2.2. */
function flaskCommand(cx: EntryContext, module: string): string {
  const version = cx.technologies.find(({ name }) => name === "Flask")?.version ?? "";
  const isOlder = /^(==|~=|\^|~)? ?[01]\.|^(== ?)?2\.[01]\b/.test(version);
  return isOlder ? `FLASK_APP=${module} flask run` : `flask --app ${module} run`;
}

/** The project's file behind `package.module:application` or `-m package.module` in a command line. */
export function moduleRunBy(command: string, cx: EntryContext): string | undefined {
  const modules = [...command.matchAll(/[\s"']([a-z_][\w.]{0,200}):[a-z_]|\s-m ([a-z_][\w.]{0,200})/g)];
  const paths = modules.map((match) => (match[1] ?? match[2]!).replaceAll(".", "/"));
  return cx.firstFile(
    ...paths.flatMap((path) => [`${path}.py`, `src/${path}.py`, `${path}/__main__.py`, `${path}/__init__.py`]),
  );
}
