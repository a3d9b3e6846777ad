// The routes that `@Crud` gives a controller. https://github.com/gid-oss/dataui-nestjs-crud/wiki/Controllers
import type { Annotation } from "../../code/adapter/views.ts";

const KEY = ":key";
const ROUTES = {
  getManyBase: ["GET", ""],
  getOneBase: ["GET", KEY],
  createOneBase: ["POST", ""],
  createManyBase: ["POST", "bulk"],
  updateOneBase: ["PATCH", KEY],
  replaceOneBase: ["PUT", KEY],
  deleteOneBase: ["DELETE", KEY],
  recoverOneBase: ["PATCH", `${KEY}/recover`],
} as const;

/** The path of one record: a parameter for each primary key that is not disabled. */
function recordPath(crud: Annotation): string {
  const primary = crud.at("params").entries.filter(([, it]) => it.get("primary").flag);
  if (primary.length === 0) return ":id";
  return primary.filter(([, it]) => !it.get("disabled").flag).map(([name]) => `:${name}`).join("/");
}

export function crudRoutes(crud: Annotation): { verb: string; path: string }[] {
  const [only, excluded] = [crud.at("routes").get("only").words, crud.at("routes").get("exclude").words];
  const isServed = (name: string) => {
    if (name === "recoverOneBase" && !crud.at("query").get("softDelete").flag) return false;
    return only.length > 0 ? only.includes(name) : !excluded.includes(name);
  };
  return Object.entries(ROUTES).filter(([name]) => isServed(name)).map(([, [verb, path]]) => (
    { verb, path: path.replace(KEY, recordPath(crud)) }
  ));
}
