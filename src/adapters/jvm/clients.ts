import { type Adapter, rule } from "../../code/adapter/adapter.ts";
import { joinText } from "../../code/ir/text.ts";
import { withPlaceholders } from "../shared/handlers.ts";
import { requesting } from "../shared/messages.ts";

const DECLARED = ["FeignClient", "RegisterRestClient", "Client"];

export const httpClients: Adapter = {
  name: "OpenFeign, RestTemplate, RestClient and WebClient",
  docs: "https://docs.spring.io/spring-framework/reference/integration/rest-clients.html",
  finds: ["calls"],
  packages: /^org\.springframework|feign|rest-client|^io\.micronaut/,
  imports: /^import org\.springframework\./,
  triggers:
    /\.(?:(?:get|post|patch)For(?:Object|Entity)|exchange|baseUrl|uri|getInstances)\(|\b(?:Web|Rest)Client\.create\(/,
  rules: [
    requesting(
      /Rest(Template|Operations)/,
      "getForObject getForEntity postForObject postForEntity patchForObject exchange put delete",
    ),
    requesting(/(Web|Rest)Client|RouteLocatorBuilder|^\?/, "baseUrl uri"),
    requesting(/(Web|Rest)Client\.create$/, "create"),
    rule(
      /DiscoveryClient/,
      "getInstances",
      (call, cx) =>
        cx.request({ protocol: "http", addresses: call.at(0).texts.map((name) => joinText("lb://", name)) }),
    ),
  ],
  scan(program, cx) {
    for (const type of program.classesAnnotated(...DECLARED)) {
      const client = type.annotation(...DECLARED)!;
      const [url, name] = [client.at("url", "baseUri"), client.at("name", "value", "id", "configKey", 0)];
      const named = name.texts.map((text) => /\/|\$/.test(name.word ?? "") ? text : joinText("lb://", text));
      cx.request({
        protocol: "http",
        addresses: (url.exists ? url.texts : named).map(withPlaceholders),
        site: client.site,
      });
    }
  },
};
