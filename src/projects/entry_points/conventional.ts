// Entry points that a framework or a platform expects in a fixed place, or names in its settings.
import { baseName, folderOf, joinPath } from "../../folder/paths.ts";
import type { EntryPoint } from "../../inventory/types.ts";
import { entryAt, type EntryContext } from "./context.ts";

/** Rack, Rails, Laravel and Symfony. */
export function conventionalEntryPoints(cx: EntryContext): EntryPoint[] {
  const phpServer = cx.uses("Laravel") ? "php artisan serve" : cx.uses("Symfony") ? "symfony serve" : undefined;
  return [
    ...entryAt(cx.firstFile("config.ru"), "server", cx.uses("Ruby on Rails") ? "bin/rails server" : "rackup"),
    ...cx.uses("Sidekiq") ? entryAt(cx.firstFile("config/sidekiq.yml"), "worker", "bundle exec sidekiq") : [],
    ...entryAt(cx.firstFile("public/index.php", "index.php"), "server", phpServer),
    ...entryAt(cx.firstFile("artisan"), "cli", "php artisan"),
    ...cx.uses("Symfony") ? entryAt(cx.firstFile("bin/console"), "cli", "php bin/console") : [],
  ];
}

/** The handlers of the Serverless Framework, AWS SAM, Cloudflare Workers, Azure Functions and Netlify. */
export function serverlessEntryPoints(cx: EntryContext): EntryPoint[] {
  const dataOf = (...names: string[]) => cx.tree.data(cx.firstFile(...names) ?? "");
  const isSam = cx.tree.text(cx.firstFile("template.yaml", "template.yml") ?? "")?.includes("AWS::Serverless");
  const resources = isSam ? dataOf("template.yaml", "template.yml").get("Resources").entries : [];
  const handlers = [
    ...dataOf("serverless.yml", "serverless.yaml").get("functions").entries.map(([, it]) => it.get("handler").text),
    ...resources.map(([, it]) =>
      joinPath(it.get("Properties", "CodeUri").text ?? ".", it.get("Properties", "Handler").text ?? "")
    ),
  ];
  const fileOf = (handler = "") =>
    cx.firstFile(...["ts", "js", "mjs", "py", "rb"].map((end) => handler.replace(/\.\w+$|$/, `.${end}`)));
  const worker = dataOf("wrangler.toml", "wrangler.json", "wrangler.jsonc").get("main").text;
  const inFunctionFolders = cx.sources.filter(({ path }) =>
    /(^|\/)(netlify\/functions\/[^/]+|supabase\/functions\/[^_/][^/]*\/index\.ts|function_app\.py)$/.test(path) ||
    (/^(index|__init__)\./.test(baseName(path)) && cx.tree.file(joinPath(folderOf(path), "function.json")))
  );
  return [
    ...handlers.flatMap((handler) => entryAt(fileOf(handler), "serverless")),
    ...entryAt(worker && cx.firstFile(worker), "serverless", "wrangler dev"),
    ...inFunctionFolders.flatMap(({ path }) => entryAt(path, "serverless")),
  ];
}
