import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Contract } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { plural } from "../../formats/inflection.ts";
import { accessAnnotations } from "../shared/handlers.ts";
import { applicationFor, settingsOf } from "./modules.ts";
import { runningWith } from "./security/reach.ts";
import { CONTEXT_PATHS } from "./spring_prefixes.ts";
import { merged } from "../shared/wire/compose.ts";
import { jsonBody } from "../shared/wire/replies.ts";
import { pagingParameters } from "./parameters.ts";
import { isKotlin } from "./wire/beans.ts";
import { halCollection, LINKS } from "./wire/library_types.ts";
import { wireAt } from "./wire/project_wire.ts";

const CRUD_BASES = ["CrudRepository", "ListCrudRepository", "JpaRepository", "MongoRepository", "Neo4jRepository"];
const PAGING_BASES = ["PagingAndSortingRepository", "ListPagingAndSortingRepository"];
const BASES = [...CRUD_BASES, ...PAGING_BASES, "Repository"];
const MARKS = ["RepositoryRestResource", "RestResource"];
/** Each route, with the repository's method that it needs. */
const ROUTES: [method: string, verb: string, path: string][] = [
  ["findAll", "GET", ""],
  ["save", "POST", ""],
  ["findById", "GET", "{id}"],
  ["save", "PUT", "{id}"],
  ["save", "PATCH", "{id}"],
  ["deleteById", "DELETE", "{id}"],
];
const DEFAULT_PAGE_SIZE = 20;
const CRUD_METHOD = /^(save(All)?|find(All|ById|AllById)|existsById|count|delete(All)?(ById)?)$/;
const ASSOCIATIONS = ["OneToOne", "ManyToOne", "OneToMany", "ManyToMany", "DBRef", "DocumentReference"];

function isHidden(marked: Declaration | undefined): boolean {
  return marked?.annotation(...MARKS)?.at("exported").flag === false;
}

function pathOf(marked: Declaration, fallback: string): string {
  return marked.annotation(...MARKS)?.at("path").word || fallback;
}

function entityOf(repository: Declaration): Declaration | undefined {
  return repository.supertype(...BASES)?.args[0]?.declaration;
}

/** Before Spring Boot 3, which left `javax` behind, the bases that page extend those that write. */
function pagingWrites({ site }: Declaration, entity: Declaration, cx: Context): boolean {
  const version = cx.dependency(cx.projectOf(site.file), /starter-data-rest$/) ?? "";
  return /^[12]\./.test(version) || (entity.annotation("Entity")?.value.origin?.startsWith("javax.") ?? false);
}

function offers(repository: Declaration, method: string, isOld: boolean): boolean {
  const declared = repository.methods.filter(({ name }) => name === method);
  if (declared.length > 0) return !declared.every(isHidden);
  return repository.base(...CRUD_BASES, ...isOld || method === "findAll" ? PAGING_BASES : []) !== undefined;
}

/** A field is a resource of its own where its target has a repository that is served. */
function addAssociations(router: Router, entity: Declaration, served: Set<Declaration>, cx: Context): void {
  for (const field of entity.fields.filter((it) => it.annotation(...ASSOCIATIONS) && !isHidden(it))) {
    const type = field.resolvedType;
    const isMany = type.kind === "list";
    const target = (isMany ? type.args[0] : type)?.declaration;
    if (!target || !served.has(target)) continue;
    const [path, { site }] = [`{id}/${pathOf(field, field.name)}`, field];
    cx.routes.add(router, { verbs: ["GET", "PUT", ...isMany ? ["POST", "PATCH"] : ["DELETE"]], paths: [[path]], site });
    if (isMany) cx.routes.add(router, { verbs: ["GET", "DELETE"], paths: [[`${path}/{propertyId}`]], site });
  }
}

/** An item is the entity's own properties with its links. */
function contractOf(repository: Declaration, entity: Declaration, method: string): Contract {
  const schemaOf = (cx: Context) => wireAt(entity, cx).ofType(entity.asType);
  return {
    parameters: () =>
      method === "findAll" && repository.base("JpaRepository", "MongoRepository", ...PAGING_BASES)
        ? pagingParameters(DEFAULT_PAGE_SIZE)
        : [],
    request: (cx) => method === "save" ? jsonBody(schemaOf(cx)) : undefined,
    responses(cx, target) {
      if (method === "deleteById") return [{ status: 204 }];
      const item = merged([cx.schemas.resolve(schemaOf(cx)), LINKS]);
      const schema = method === "findAll" ? halCollection(item, true) : item;
      return [{ status: target.method === "POST" ? 201 : 200, mediaType: "application/hal+json", schema }];
    },
  };
}

function addRepository(app: Router, repository: Declaration, entity: Declaration, cx: Context): Router {
  const { name, site } = repository;
  const collection = pathOf(repository, plural(entity.name[0]!.toLowerCase() + entity.name.slice(1)));
  const router = cx.routes.group(app, [[collection]], { site, guards: accessAnnotations(repository) });
  const isOld = pagingWrites(repository, entity, cx);
  for (const [method, verb, path] of ROUTES.filter(([method]) => offers(repository, method, isOld))) {
    cx.routes.add(router, {
      verbs: [verb],
      paths: [[path]],
      site,
      handler: `${name}.${method}`,
      ...contractOf(repository, entity, method),
    });
  }
  const isQuery = (it: Declaration) => !CRUD_METHOD.test(it.name) && !it.has("default", "static") && !isHidden(it);
  for (const handler of repository.methods.filter(isQuery)) {
    const paths = [[`search/${pathOf(handler, handler.name)}`]];
    cx.routes.add(router, { verbs: ["GET"], paths, site: handler.site, handler, guards: accessAnnotations(handler) });
  }
  return router;
}

/** The strategy of detection says which repositories need no annotation. */
function isCandidate(type: Declaration, strategy: string): boolean {
  if (type.annotation(...MARKS)) return true;
  if (/annotated/i.test(strategy)) return false;
  return type.has("public") || isKotlin(type) || /^all$/i.test(strategy);
}

/** Generated clients have a method of the same name. A lambda's parameter has no type, so there its file decides. */
function basePathCalls(program: Program): Call[] {
  return program.callsOf("setBasePath").filter(({ receiver: { staticType }, site }) =>
    staticType.kind === "named"
      ? (staticType.origin ?? staticType.name).includes("RepositoryRestConfiguration")
      : program.within((file) => file === site.file).filesUsing("RepositoryRestConfig*").length > 0
  );
}

function scan(program: Program, cx: Context): void {
  const settings = settingsOf(program, cx);
  const isServed = (type: Declaration) => {
    const strategy = settings(cx.projectOf(type.site.file), ["spring.data.rest.detection-strategy"]) ?? "";
    return isCandidate(type, strategy) && type.has("interface") && !isHidden(type) &&
      !type.annotation("NoRepositoryBean");
  };
  const repositories = program.classesExtending(...BASES).filter((it) => isServed(it) && entityOf(it));
  const entities = new Set(repositories.map((it) => entityOf(it)!));
  const basePaths = basePathCalls(program);
  for (const repository of repositories) {
    const [inCode] = runningWith(cx.projectOf(repository.site.file), basePaths, cx);
    const prefixes = [...CONTEXT_PATHS, inCode ? [] : ["spring.data.rest.base-path"]];
    const root = applicationFor(repository, settings, prefixes, cx);
    const app = inCode ? cx.routes.group(root, inCode.at(0).texts, { site: inCode.site }) : root;
    const entity = entityOf(repository)!;
    addAssociations(addRepository(app, repository, entity, cx), entity, entities, cx);
  }
}

export const springDataRest: Adapter = {
  name: "Spring Data REST",
  docs: "https://docs.spring.io/spring-data/rest/reference/repository-resources.html",
  finds: ["endpoints"],
  packages: /^org\.springframework\.\w+:spring-(boot-starter-data-rest|data-rest-webmvc)$/,
  scan,
};
