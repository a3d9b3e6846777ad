import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import { requesting } from "../shared/messages.ts";

/** What a key of the configuration stands for. */
const setting = (key: string, cx: Context) => cx.value({ text: [{ variable: key }] });

export const httpClients: Adapter = {
  name: "HttpClient and Aspire hosts",
  docs: "https://learn.microsoft.com/dotnet/aspire/service-discovery/overview",
  finds: ["calls"],
  triggers: /\bBaseAddress = new|\.AddProject</,
  members: {
    "IConfiguration()": setting,
    "WebApplication.CreateBuilder().Configuration": setting,
    "WebApplicationBuilder().Configuration": setting,
  },
  rules: [
    requesting(/./, "BaseAddress="),
    rule(
      /./,
      "AddProject",
      (call, cx) => cx.serviceName(call.at(0).word ?? "", call.typeArgs[0]?.name ?? "", call.site),
    ),
    // An endpoint in a variable is called, unless it is only where a browser or a sign-in is sent back to.
    rule(/AddProject/, "WithEnvironment", (call, cx) => {
      const [from, to] = [call.receiver, call.at(1)].map(({ chain }) =>
        chain.find(({ name }) => name === "AddProject")
      );
      if (from && to && !/callback|redirect|client$/i.test(call.at(0).word ?? "")) {
        cx.request({ protocol: "http", addresses: [[`http://${to.at(0).word}`]], from: from.at(0).word });
      }
    }),
  ],
};
