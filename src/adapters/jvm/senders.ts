import { type Clients, VERBS } from "../../code/adapter/clients.ts";

const SPRING_MAPPINGS = "RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping";
const UPPER_VERBS = VERBS.toUpperCase();

export const clients: Clients = {
  configures: /\.(baseUrl|rootUri)\(/g,
  called: [
    {
      name: "RestTemplate",
      docs: "https://docs.spring.io/spring-framework/reference/integration/rest-clients.html#rest-resttemplate",
      mention: /[rR]est(?:Template|Operations)/,
      origin: /[rR]est(Template|Operations)/,
      bases: "rootUri",
      senders: [
        {
          names:
            "getForObject getForEntity postForObject postForEntity postForLocation patchForObject headForHeaders put delete",
          address: "0",
        },
        { names: "exchange execute", address: "0", method: "1 ANY" },
      ],
    },
    {
      name: "RestClient and WebClient",
      docs: "https://docs.spring.io/spring-framework/reference/integration/rest-clients.html#rest-restclient",
      mention: /(?:[wW]eb|[rR]est)Client/,
      origin: /([wW]eb|[rR]est)Client/,
      bases: "baseUrl create",
      senders: [{ names: "uri", address: "0", method: "chain" }],
    },
    {
      name: "Java's HttpClient, OkHttp and Micronaut's requests",
      docs: "https://docs.oracle.com/en/java/javase/21/docs/api/java.net.http/java/net/http/HttpRequest.Builder.html",
      mention: /\bHttpRequest\b|okhttp/,
      origin: /\b(HttpRequest|Request\.Builder)\b/,
      senders: [{ names: "uri url newBuilder", address: "0", method: "chain" }],
    },
    {
      name: "Apache HttpClient",
      docs: "https://hc.apache.org/httpcomponents-client-5.4.x/quickstart.html",
      mention: /org\.apache\.h(?:ttp|c)\./,
      senders: [{ names: "HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead", address: "0" }],
    },
    {
      name: "JAX-RS's client",
      docs: "https://jakarta.ee/specifications/restful-ws/3.1/jakarta-restful-ws-spec-3.1#client_api",
      mention: /\.ws\.rs\.client\./,
      origin: /\.ws\.rs\.client\./,
      senders: [{ names: "request", address: "this", method: "chain" }],
    },
    {
      name: "Ktor's client",
      docs: "https://ktor.io/docs/client-requests.html",
      mention: /io\.ktor\.client/,
      origin: /HttpClient\b/,
      senders: [{ names: VERBS, address: "urlString 0.url() 0" }, {
        names: "submitForm submitFormWithBinaryData",
        address: "url 0",
        method: "POST",
      }],
    },
  ],
  declared: [
    {
      name: "Spring Cloud OpenFeign",
      docs: "https://docs.spring.io/spring-cloud-openfeign/reference/spring-cloud-openfeign.html",
      mention: /FeignClient\b/,
      marks: "FeignClient ReactiveFeignClient",
      url: "url",
      service: "name value 0",
      prefixes: { FeignClient: "path", ReactiveFeignClient: "path", RequestMapping: "value path 0" },
      requests: `${SPRING_MAPPINGS} RequestLine`,
    },
    {
      name: "Feign",
      docs: "https://github.com/OpenFeign/feign#interface-annotations",
      mention: /@RequestLine\b/,
      requests: "RequestLine",
    },
    {
      name: "Spring's HTTP interfaces",
      docs: "https://docs.spring.io/spring-framework/reference/integration/rest-clients.html#rest-http-interface",
      mention: /@(?:Http|Get|Post|Put|Patch|Delete)Exchange\b/,
      prefixes: { HttpExchange: "url value 0" },
      requests: "HttpExchange GetExchange PostExchange PutExchange PatchExchange DeleteExchange",
    },
    {
      name: "Retrofit and Ktorfit",
      docs: "https://square.github.io/retrofit/declarations/",
      mention: /\b(?:retrofit2?|ktorfit)\.http\./,
      requests: `${UPPER_VERBS} HTTP`,
    },
    {
      name: "MicroProfile Rest Client",
      docs: "https://quarkus.io/guides/rest-client",
      mention: /RegisterRestClient\b/,
      marks: "RegisterRestClient",
      url: "baseUri",
      service: "configKey",
      prefixes: { Path: "value 0" },
      requests: UPPER_VERBS,
      path: "Path",
    },
    {
      name: "Micronaut's declarative client",
      docs: "https://docs.micronaut.io/latest/guide/#clientAnnotation",
      mention: /micronaut\.http\.client\.annotation/,
      marks: "Client",
      service: "id value 0",
      prefixes: { Client: "path" },
      requests: "Get Post Put Patch Delete Head",
    },
  ],
};
