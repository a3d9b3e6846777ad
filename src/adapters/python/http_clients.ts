import type { Adapter } from "../../code/adapter/adapter.ts";
import { requesting } from "../shared/messages.ts";

export const httpClients: Adapter = {
  name: "Requests and HTTPX",
  docs: "https://requests.readthedocs.io/en/latest/api/",
  finds: ["calls"],
  packages: /^(requests|httpx|aiohttp)$/i,
  imports: /^import (requests|httpx)/,
  triggers:
    /\.(?:get|post|put|patch|delete)\((?<=\b(?:requests|httpx|client|session)\.\w+\()\s*(?:f?["'](?:https?:|\{[\w.]*[A-Z_]{4})|[\w.]*[A-Z_]{4}|os\.)|Client\(base_url/,
  rules: [
    requesting(/^(requests|httpx|aiohttp)(\.\w*([sS]ession|Client)\(\))?\.\w+$/, "get post put patch delete", [
      "url",
      0,
    ]),
    requesting(/^(httpx|aiohttp)\./, "Client AsyncClient ClientSession", ["base_url"]),
  ],
};
