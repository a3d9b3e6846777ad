// What each gateway and proxy does with a path, as `prefix > forwardedAs @ host`. An Inventory shows only the link.
import { deepStrictEqual } from "node:assert";
import { entriesOfFile } from "../src/facts/links/given_values.ts";
import { developmentRoutes } from "../src/facts/links/proxies/development.ts";
import * as gateways from "../src/facts/links/proxies/gateways.ts";
import { routesOf } from "../src/facts/links/proxies/proxy_route.ts";
import { Section } from "../src/facts/links/proxies/section.ts";
import { springGatewayRoutes, zuulRoutes } from "../src/facts/links/proxies/spring.ts";
import * as servers from "../src/facts/links/proxies/web_servers.ts";

const treeOf = (text) => ({ text: () => text, recall: { of: (_text, _question, answer) => answer() } });
const ofYaml = (read) => (text) => read(new Section(entriesOfFile(treeOf(text), "a.yml")));

const CASES = {
  NGINX: [
    servers.nginxRoutes,
    `
    upstream pool { server a:80; }
    server {
      location /one/ { proxy_pass http://pool/; }
      location /two { set $to b; proxy_pass http://$to:80; } # proxy_pass http://z;
      location /three/ { rewrite ^/three/(.*)$ /v1/$1 break; proxy_pass http://c; }
    }`,
    ["/one/ > / @ a", "/two > /two @ b", "/three/ > /v1/ @ c"],
  ],
  Apache: [
    servers.apacheRoutes,
    `
    ProxyPass "/one/" "http://a:80/v1/"
    ProxyPassReverse /one/ http://z/
    <Proxy "balancer://pool">
      BalancerMember http://b
    </Proxy>
    <Location /two>
      ProxyPass balancer://pool/two
    </Location>
    RewriteRule ^/three/(.*) http://c/$1 [P,L]
    RewriteRule ^/old http://z/ [R]`,
    ["/one/ > /v1/ @ a", "/two > /two @ b", "/three/ > / @ c"],
  ],
  Caddy: [
    servers.caddyRoutes,
    `
    :80 {
      handle_path /one/* {
        reverse_proxy a:80
      }
      @two path /two/*
      reverse_proxy @two b:80
    }`,
    ["/one/ > / @ a", "/two/ > /two/ @ b"],
  ],
  HAProxy: [servers.haproxyRoutes, "use_backend pool if { path_beg /one }\nbackend pool\n  server s a:80", [
    "/one > /one @ a",
  ]],
  "Spring Cloud Gateway": [
    ofYaml(springGatewayRoutes),
    `
spring.cloud.gateway.routes:
  - { uri: "lb://A", predicates: ["Path=/api/one/**"], filters: [StripPrefix=1] }
  - { uri: "lb://b", predicates: ["Path=/two/**"], filters: ["RewritePath=/two/(?<rest>.*), /v1/$\\\\{rest}"] }
  - { uri: "lb://c", predicates: ["Path=/three"], filters: [SetPath=/x] }`,
    ["/api/one/ > /one/ @ a", "/two/ > /v1/ @ b", "/three > undefined @ c"],
  ],
  Zuul: [
    ofYaml((settings) => zuulRoutes(settings, () => ["c", "z"], { file: "App.java", line: 1 })),
    `
zuul:
  prefix: /api
  ignored-services: z
  routes: { a: /one/**, x: { path: /two/**, serviceId: b, stripPrefix: false } }`,
    ["/api/one/ > / @ a", "/api/two/ > /two/ @ b", "/api/c/ > / @ c"],
  ],
  Ocelot: [
    ofYaml(gateways.ocelotRoutes),
    `
Routes: [{ UpstreamPathTemplate: "/one/{all}", DownstreamPathTemplate: "/v1/{all}", ServiceName: a }]`,
    ["/one/ > /v1/ @ a"],
  ],
  YARP: [
    ofYaml(gateways.yarpRoutes),
    `
ReverseProxy:
  Routes: { r: { ClusterId: k, Match: { Path: "/one/{**all}" }, Transforms: [{ PathPattern: "{**all}" }] } }
  Clusters: { k: { Destinations: { d: { Address: "http://a/" } } } }`,
    ["/one/ > / @ a"],
  ],
  Kong: [ofYaml(gateways.kongRoutes), `services: [{ name: s, url: "http://a/v1", routes: [{ paths: [/one] }] }]`, [
    "/one > /v1 @ a",
  ]],
  KrakenD: [
    ofYaml(gateways.krakendRoutes),
    `
host: ["http://a"]
endpoints: [{ endpoint: "/one/{id}", backend: [{ url_pattern: "/v1/{id}" }] }]`,
    ["/one/ > /v1/ @ a"],
  ],
  Envoy: [
    ofYaml(gateways.envoyRoutes),
    `
static_resources:
  listeners:
    - address: { socket_address: { address: z } }
      route_config: { virtual_hosts: [{ routes: [{ match: { prefix: /one/ }, route: { cluster: k, prefix_rewrite: / } }] }] }
  clusters: [{ name: k, hosts: [{ socket_address: { address: a, port_value: 80 } }] }]`,
    ["/one/ > / @ a"],
  ],
  Traefik: [
    ofYaml(gateways.traefikRoutes),
    `
http:
  routers: { r: { rule: 'PathPrefix("/one/")', service: k, middlewares: [cut] } }
  middlewares: { cut: { stripPrefix: { prefixes: [/one] } } }
  services: { k: { loadBalancer: { servers: [{ url: "http://a" }] } } }`,
    ["/one/ > / @ a"],
  ],
  "development servers": [
    (text) => developmentRoutes(treeOf(text), "vite.config.ts"),
    `
    proxy: {
      "/one": { target: "http://a", rewrite: (path) => path.replace(/^\\/one/, "/v1") },
      "/two": "http://b",
    },
    rewrites: [{ source: "/three/:rest*", destination: "http://c/:rest*" }]`,
    ["/one > /v1 @ a", "/two > /two @ b", "/three/ > / @ c"],
  ],
};

for (const [name, [read, text, expected]] of Object.entries(CASES)) {
  Deno.test(`The routes of ${name}`, () => {
    const routes = routesOf(".", read(text, "file"));
    deepStrictEqual(routes.map((it) => `${it.prefix} > ${it.forwardedAs} @ ${it.address.host}`), expected);
  });
}
