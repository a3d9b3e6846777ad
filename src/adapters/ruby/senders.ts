import { type Clients, VERBS } from "../../code/adapter/clients.ts";

export const clients: Clients = {
  configures: /\b(base_uri)[ (]/g,
  called: [
    {
      name: "Faraday, HTTParty, RestClient, HTTP and Excon",
      docs: "https://lostisland.github.io/faraday/#/getting-started/quick-start",
      mention: /\b(?:Faraday|HTTParty|RestClient|HTTPX?|Excon|Typhoeus)\b/,
      origin: /^(Faraday|HTTParty|RestClient|HTTPX?|Excon|Typhoeus)\b/,
      bases: "url new",
      senders: [{ names: VERBS, address: "0" }, { names: "execute", address: "url", method: "method" }],
    },
    {
      name: "Net::HTTP",
      docs: "https://docs.ruby-lang.org/en/master/Net/HTTP.html",
      mention: /Net::HTTP/,
      origin: /^Net\.HTTP\b/,
      senders: [{ names: `${VERBS} get_response post_form Get Post Put Patch Delete Head`, address: "0" }],
    },
  ],
};
