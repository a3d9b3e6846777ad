import { type Clients, VERBS } from "../../code/adapter/clients.ts";

export const clients: Clients = {
  called: [
    {
      name: "Requests, HTTPX, aiohttp and urllib3",
      docs: "https://requests.readthedocs.io/en/latest/api/",
      mention: /\b(?:requests|httpx|aiohttp|urllib3|niquests)\b/,
      origin:
        /^(requests|httpx|niquests|urllib3|aiohttp(?!\.web))\.(\w*(Session|session|Client|PoolManager)(\(\))?\.)?\w+$/,
      bases: "base_url",
      senders: [
        { names: VERBS, address: "url 0" },
        { names: "request stream Request build_request", address: "url 1", method: "method 0" },
        { names: "ws_connect", address: "url 0", method: "WS" },
      ],
    },
    {
      name: "urllib",
      docs: "https://docs.python.org/3/library/urllib.request.html",
      mention: /\burllib\.request|\burllib import request/,
      origin: /^urllib\.request\./,
      senders: [{ names: "Request", address: "url 0", method: "method ANY" }, { names: "urlopen", address: "url 0" }],
    },
  ],
};
