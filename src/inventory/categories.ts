import type { Technology } from "./types.ts";

/** The values of `Technology.category`, in the order in which documents list them. */
export const CATEGORY = {
  language: "language",
  runtime: "runtime",
  /** Only what routes HTTP, GraphQL or gRPC requests to the project's own handlers. */
  serverFramework: "server framework",
  /** What listens for a framework or stands before it: Gunicorn, Tomcat, NGINX. */
  applicationServer: "application server",
  /** What a front end, a desktop or a mobile application is written in: React, Angular, Flutter. */
  uiFramework: "ui framework",
  uiLibrary: "ui library",
  styling: "styling",
  stateManagement: "state management",
  templating: "templating",
  /** Application frameworks that serve no requests by themselves, such as Spring Boot. */
  applicationFramework: "application framework",
  api: "api",
  httpClient: "http client",
  realtime: "realtime",
  database: "database",
  cache: "cache",
  search: "search",
  storage: "object storage",
  orm: "data access",
  migrations: "migrations",
  broker: "message broker",
  /** Libraries that speak to a broker or pass messages inside a process. */
  messaging: "messaging",
  jobs: "jobs",
  authentication: "authentication",
  security: "security",
  validation: "validation",
  serialization: "serialization",
  configuration: "configuration",
  logging: "logging",
  monitoring: "monitoring",
  /** An API that someone else runs: payments, mail, maps, language models. */
  service: "outside service",
  machineLearning: "data and machine learning",
  commandLine: "command line",
  library: "library",
  testing: "testing",
  codeQuality: "code quality",
  build: "build",
  documentation: "documentation",
  container: "containers",
  infrastructure: "infrastructure",
  cloud: "cloud",
  ci: "ci",
} as const;

/** One of the values of `CATEGORY`. */
export type Category = typeof CATEGORY[keyof typeof CATEGORY];

type Categorized = Pick<Technology, "category">;

function inCategories(...categories: Category[]): (technology: Categorized) => boolean {
  return ({ category }) => categories.includes(category as Category);
}

/** Whether it is a programming language. */
export const isLanguage = inCategories(CATEGORY.language);
/** Whether it serves HTTP, GraphQL or gRPC, so that a project which uses it should have endpoints. */
export const isServerFramework = inCategories(CATEGORY.serverFramework);
/** Whether a user interface is written in it. */
export const isUiFramework = inCategories(CATEGORY.uiFramework);
/** Whether it is a framework of any kind: for a server, a user interface or a whole application. */
export const isFramework = inCategories(CATEGORY.serverFramework, CATEGORY.uiFramework, CATEGORY.applicationFramework);
/** Whether it holds data: a database, a cache, a search engine or an object store. */
export const isDataStore = inCategories(CATEGORY.database, CATEGORY.cache, CATEGORY.search, CATEGORY.storage);
/** Whether it carries messages between processes. */
export const isBroker = inCategories(CATEGORY.broker);
/** Whether it is an API that someone else runs. */
export const isOutsideService = inCategories(CATEGORY.service);
/** Whether it establishes who a caller is. */
export const isAuthentication = inCategories(CATEGORY.authentication);
