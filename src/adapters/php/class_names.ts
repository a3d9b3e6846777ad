import type { Context } from "../../code/adapter/adapter.ts";
import type { Declaration } from "../../code/adapter/views.ts";

/** A class's name without its namespace. */
export function shortName(name: string): string {
  return name.slice(name.lastIndexOf("\\") + 1);
}

/** The classes of the files below a folder that are named for a class, as autoloading has them. */
export function classesFiledAs(name: string, folder: string, cx: Context): Declaration[] {
  return /^\w+$/.test(name) ? cx.files(folder, `**/${name}.php`).flatMap(cx.classesOf) : [];
}
