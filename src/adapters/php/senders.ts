import { type Clients, VERBS } from "../../code/adapter/clients.ts";

export const clients: Clients = {
  called: [
    {
      name: "Guzzle and Symfony's HttpClient",
      docs: "https://docs.guzzlephp.org/en/stable/quickstart.html",
      mention: /GuzzleHttp|HttpClient/,
      origin: /^GuzzleHttp\.(Client|Psr7\.Request$)|\.HttpClient(Interface)?\b/,
      bases: "base_uri createForBaseUri",
      senders: [
        { names: `${VERBS} getAsync postAsync putAsync patchAsync deleteAsync`, address: "0" },
        { names: "request requestAsync Request", address: "1", method: "0" },
      ],
    },
    {
      name: "Laravel's HTTP client",
      docs: "https://laravel.com/docs/http-client",
      mention: /\bHttp::|PendingRequest/,
      origin: /(^|Facades\.)Http\.|\.PendingRequest\b/,
      bases: "baseUrl",
      senders: [{ names: VERBS, address: "url 0" }, { names: "send", address: "1", method: "0" }],
    },
    {
      name: "cURL and WordPress's HTTP functions",
      docs: "https://www.php.net/manual/function.curl-init.php",
      mention: /curl_init|wp_remote_/,
      senders: [{ names: "curl_init", address: "0", method: "ANY" }, {
        names: "wp_remote_get wp_remote_post wp_remote_head",
        address: "0",
      }],
    },
  ],
};
