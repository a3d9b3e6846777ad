import type { Clients } from "../../code/adapter/clients.ts";

export const clients: Clients = {
  configures: /\b(BaseAddress) = /g,
  called: [
    {
      name: "HttpClient",
      docs: "https://learn.microsoft.com/dotnet/api/system.net.http.httpclient",
      mention: /[hH]ttpClient|HttpRequestMessage/,
      origin: /[hH]ttpClient|HttpRequestMessage/,
      bases: "BaseAddress",
      senders: [
        {
          names: "GetAsync GetStringAsync GetStreamAsync GetByteArrayAsync PostAsync PutAsync PatchAsync DeleteAsync",
          address: "requestUri 0",
        },
        { names: "HttpRequestMessage", address: "requestUri 1 RequestUri", method: "method 0 Method" },
      ],
    },
    {
      name: "System.Net.Http.Json",
      docs: "https://learn.microsoft.com/dotnet/api/system.net.http.json.httpclientjsonextensions",
      mention: /(?:From|As)JsonAsync/,
      bases: "BaseAddress",
      senders: [{
        names:
          "GetFromJsonAsync GetFromJsonAsAsyncEnumerable DeleteFromJsonAsync PostAsJsonAsync PutAsJsonAsync PatchAsJsonAsync",
        address: "requestUri 0",
      }],
    },
    {
      name: "RestSharp",
      docs: "https://restsharp.dev/docs/usage/request",
      mention: /\bRestRequest\b/,
      senders: [{ names: "RestRequest", address: "resource 0", method: "method 1 Method ANY" }],
    },
    {
      name: "Flurl",
      docs: "https://flurl.dev/docs/fluent-http/",
      mention: /\bFlurl\b/,
      senders: [{ names: "GetJsonAsync PostJsonAsync PutJsonAsync PatchJsonAsync", address: "this" }],
    },
  ],
  declared: [{
    name: "Refit and RestEase",
    docs: "https://github.com/reactiveui/refit#api-attributes",
    mention: /\[(?:Get|Post|Put|Patch|Delete|Head)\(/,
    prefixes: { BasePath: "0" },
    requests: "Get Post Put Patch Delete Head",
  }],
};
