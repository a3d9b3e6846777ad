import type { Clients } from "../../code/adapter/clients.ts";

export const clients: Clients = {
  called: [{
    name: "reqwest, ureq, awc and gloo-net",
    docs: "https://docs.rs/reqwest/latest/reqwest/struct.Client.html",
    mention: /\b(?:reqwest\w*|ureq|awc|gloo_net|reqwasm)\b/,
    origin: /^(reqwest\w*|ureq|awc|gloo_net|reqwasm)\.(?!.*([hH]eader|Url|send\(|json\())/,
    senders: [{ names: "get post put patch delete head", address: "0" }, {
      names: "request",
      address: "1",
      method: "0",
    }],
  }],
};
