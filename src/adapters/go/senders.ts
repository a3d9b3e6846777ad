import type { Clients } from "../../code/adapter/clients.ts";

export const clients: Clients = {
  configures: /\.(SetBaseURL|SetHostURL)\(/g,
  called: [
    {
      name: "net/http's client",
      docs: "https://pkg.go.dev/net/http#Client",
      mention: /http\.(?:NewRequest|Get\(|Post|Head\(|Client\b|DefaultClient)/,
      origin: /^(net\/http|\S*retryablehttp|\S*otelhttp)\.((Default|New)?Client(\(\))?\.)?\w+$/,
      senders: [
        { names: "Get Head Post PostForm", address: "0" },
        { names: "NewRequest", address: "1", method: "0" },
        { names: "NewRequestWithContext", address: "2", method: "1" },
      ],
    },
    {
      name: "Resty and Req",
      docs: "https://pkg.go.dev/github.com/go-resty/resty/v2#Request",
      mention: /resty|imroc\/req/,
      origin: /(resty|imroc\/req)(?!.*\.Header\b)/,
      bases: "SetBaseURL SetHostURL",
      senders: [{ names: "Get Head Post Put Patch Delete Options", address: "0" }, {
        names: "Execute",
        address: "1",
        method: "0",
      }],
    },
  ],
};
