// What declares routes where no adapter of a router is at work.
import { type Adapter, type Api, rule } from "../../code/adapter/adapter.ts";
import type { Call } from "../../code/adapter/views.ts";
import type { Evidence } from "../../inventory/types.ts";

/** A call that looks like a route. It is a gap unless a better run replaces the one that met it. */
const strayRoute: Api<Evidence> = { create: () => undefined!, methods: {} };

function looksLikeRoute(call: Call): boolean {
  const path = call.at(0).texts[0]?.[0];
  return typeof path === "string" && path.startsWith("/") &&
    call.positional.slice(1).some(({ kind }) => kind === "function");
}

export const unknownRouters: Adapter = {
  name: "Other routers",
  docs: "https://pkg.go.dev/net/http#Handler",
  finds: [],
  triggers: /\.(?:Get|Post|Put|Patch|Delete)\("\/[^"\n]{0,120}", (?!nil\b|&|")/,
  rules: [
    rule(/./, "GET POST PUT PATCH DELETE Get Post Put Patch Delete", (call, cx) => {
      if (looksLikeRoute(call)) cx.handle(strayRoute, call.site);
    }),
  ],
  scan(_program, cx) {
    const firstOfFile = new Map(cx.statesOf(strayRoute).toReversed().map((site) => [site.file, site]));
    for (const site of firstOfFile.values()) {
      cx.gap("The router of these routes is not known, so they are not listed", site);
    }
  },
};

/** Its runtime also serves generated clients, so the dependency alone shows no server. */
export const goSwagger: Adapter = {
  name: "go-swagger",
  docs: "https://goswagger.io/go-swagger/generate/server/",
  finds: [],
  packages: /^github\.com\/go-openapi\/runtime$/,
  scan(program, cx) {
    for (const { site } of program.functionsMentioning(/\boperations\.New\w{1,60}API\(|\brestapi\.Handler(?:API)?\(/)) {
      cx.gap("The routes of a server that go-swagger generates are not listed", site);
    }
  },
};
