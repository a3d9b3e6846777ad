import type { Adapter } from "../../code/adapter/adapter.ts";

/** Its runtime also serves generated clients, so the dependency alone shows no server. */
export const goSwagger: Adapter = {
  name: "go-swagger",
  docs: "https://goswagger.io/go-swagger/generate/server/",
  finds: [],
  packages: /^github\.com\/go-openapi\/runtime$/,
  scan(program, cx) {
    const calls = program.callsOf("operations::*API restapi::Handler restapi::HandlerAPI");
    for (const { site } of calls.filter(({ name }) => /^(New|Handler)/.test(name))) {
      cx.gap("routes in a library", "The routes of a server that go-swagger generates are not listed", site);
    }
  },
};
