import { CATEGORY } from "../../../inventory/categories.ts";

export const BACKEND = {
  [CATEGORY.runtime]: `
Node.js | JavaScript runtime | image:node file:.nvmrc,.node-version ~npm:@types/node,express,@nestjs/core,fastify,koa
Deno | JavaScript and TypeScript runtime | file:deno.json,deno.jsonc image:denoland/deno
Bun | JavaScript runtime and package manager | file:bunfig.toml,bun.lock,bun.lockb image:oven/bun
.NET | Application runtime | file:*.csproj,*.fsproj,*.vbproj
Tokio | Asynchronous runtime | cargo:tokio
async-std | Asynchronous runtime | cargo:async-std
GraalVM Native Image | Ahead-of-time compiler | maven:org.graalvm.buildtools:* gradle:org.graalvm.buildtools.native
WebAssembly | Portable compile target | ~cargo:wasm-bindgen ~go:github.com/tetratelabs/wazero`,

  [CATEGORY.serverFramework]: `
Express | Web framework | npm:express
NestJS | Server framework with modules and decorators | npm:@nestjs/core
Fastify | Web framework | npm:fastify
Koa | Web framework | npm:koa
Hono | Web framework | npm:hono jsr:@hono/hono url:hono
h3 | Web framework | npm:h3
hapi | Web framework | npm:@hapi/hapi,hapi
Elysia | Web framework | npm:elysia
Oak | Web framework | jsr:@oak/oak url:oak npm:@oakserver/oak
Fresh | Full-stack framework with file routes | jsr:@fresh/core url:fresh
tRPC | Typed RPC over HTTP | npm:@trpc/server
Next.js | Full-stack React framework | npm:next
Nuxt | Full-stack Vue framework | npm:nuxt
Nitro | Server toolkit with file routes | npm:nitropack,nitro
SvelteKit | Full-stack Svelte framework | npm:@sveltejs/kit
Remix | Full-stack React framework | npm:@remix-run/node,@remix-run/react,@remix-run/cloudflare,@react-router/dev
Astro | Content site framework | npm:astro
TanStack Start | Full-stack framework | npm:@tanstack/react-start,@tanstack/solid-start
SolidStart | Full-stack Solid framework | npm:@solidjs/start
Medusa | Commerce framework | npm:@medusajs/framework,@medusajs/medusa
oRPC | Typed RPC over HTTP | npm:@orpc/server
ts-rest | REST APIs from typed contracts | npm:@ts-rest/express,@ts-rest/fastify,@ts-rest/nest,@ts-rest/next,@ts-rest/serverless
itty-router | Web framework | npm:itty-router
tinyhttp | Web framework | npm:@tinyhttp/app
Egg | Server framework | npm:egg
Midway | Server framework with decorators | npm:@midwayjs/core
Encore | Backend framework with its own runtime | npm:encore.dev
awilix-express | Controllers for Express | npm:awilix-express
OvernightJS | Decorators for Express | npm:@overnightjs/core
Moleculer | Microservices framework | npm:moleculer-web
inversify-express-utils | Controllers by decorator | npm:inversify-express-utils
Keystone | Headless CMS | npm:@keystone-6/core
express-openapi | Routes from an OpenAPI document | npm:express-openapi
openapi-backend | Routes from an OpenAPI document | npm:openapi-backend
fastify-openapi-glue | Routes from an OpenAPI document | npm:fastify-openapi-glue
Express Zod API | REST APIs from schemas | npm:express-zod-api
koa-joi-router | Validating router for Koa | npm:koa-joi-router
Cloud Functions for Firebase | Serverless functions | npm:firebase-functions
AdonisJS | Full-stack framework | npm:@adonisjs/core
Sails | MVC framework | npm:sails
LoopBack | API framework | npm:@loopback/core
LoopBack 3 | API framework | npm:loopback
Feathers | Real-time API framework | npm:@feathersjs/feathers
Restify | REST framework | npm:restify
Polka | Web framework | npm:polka
routing-controllers | Controllers by decorator | npm:routing-controllers
tsoa | Controllers by decorator | npm:tsoa,@tsoa/runtime
Ts.ED | Server framework with decorators | npm:@tsed/common,@tsed/platform-http
Strapi | Headless CMS | npm:@strapi/strapi
Payload | Headless CMS | npm:payload
RedwoodJS | Full-stack framework | npm:@redwoodjs/core
TypeGraphQL | Code-first GraphQL server | npm:type-graphql
Pothos | Code-first GraphQL schema builder | npm:@pothos/core
Nexus | Code-first GraphQL schema builder | npm:nexus
Django | Full-stack web framework | pypi:django
Django REST Framework | REST APIs for Django | pypi:djangorestframework
Django Ninja | Typed APIs for Django | pypi:django-ninja
Flask | Web framework | pypi:flask
Flask-RESTful | REST resources for Flask | pypi:flask-restful
Flask-RESTX | REST resources for Flask | pypi:flask-restx,flask-restplus
FastAPI | Typed API framework | pypi:fastapi
Starlette | ASGI framework | pypi:starlette
Litestar | ASGI framework | pypi:litestar
Quart | Asynchronous web framework | pypi:quart
Sanic | Asynchronous web framework | pypi:sanic
Falcon | API framework | pypi:falcon
Pyramid | Web framework | pypi:pyramid
Bottle | Web framework | pypi:bottle
CherryPy | Web framework | pypi:cherrypy
Flask-AppBuilder | Generated views and APIs for Flask | pypi:flask-appbuilder
Connexion | Specification-first API framework | pypi:connexion
BlackSheep | ASGI framework | pypi:blacksheep
Tastypie | REST APIs for Django | pypi:django-tastypie
Eve | REST APIs for Flask | pypi:eve
Flask-Restless | Generated APIs for Flask | pypi:flask-restless,flask-restless-ng
Pecan | Web framework | pypi:pecan
TurboGears | Web framework | pypi:turbogears2
web.py | Web framework | pypi:web.py,web-py
hug | API framework | pypi:hug
Klein | Web framework | pypi:klein
Masonite | Full-stack web framework | pypi:masonite
Esmerald | ASGI framework | pypi:esmerald,ravyn
FastHTML | Web framework | pypi:python-fasthtml
Microdot | Web framework | pypi:microdot
Robyn | Web framework | pypi:robyn
Chalice | Serverless framework for AWS | pypi:chalice
Graphene | Code-first GraphQL server | pypi:graphene,graphene-django
Strawberry | Code-first GraphQL server | pypi:strawberry-graphql,strawberry-graphql-django
Spring MVC | Web framework | maven:org.springframework:spring-webmvc,org.springframework.boot:spring-boot-starter-web,org.springframework.boot:spring-boot-starter-webmvc
Spring WebFlux | Reactive web framework | maven:org.springframework:spring-webflux,org.springframework.boot:spring-boot-starter-webflux
Spring Data REST | Repositories served as REST resources | ~maven:org.springframework.boot:spring-boot-starter-data-rest
JAX-RS | REST API standard | maven:jakarta.ws.rs:*,javax.ws.rs:*,io.quarkus:quarkus-rest,io.quarkus:quarkus-rest-jackson,io.quarkus:quarkus-resteasy*,io.dropwizard:dropwizard-core
Jersey | JAX-RS implementation | maven:org.glassfish.jersey.core:jersey-server,org.glassfish.jersey.containers:*,org.springframework.boot:spring-boot-starter-jersey
RESTEasy | JAX-RS implementation | maven:org.jboss.resteasy:*,io.quarkus:quarkus-resteasy*
Dropwizard | REST service framework | maven:io.dropwizard:*
Micronaut | Application and web framework | maven:io.micronaut:*,io.micronaut.platform:* ~gradle:io.micronaut.application
Ktor | Web framework | maven:io.ktor:ktor-server* gradle:io.ktor.plugin
Javalin | Web framework | maven:io.javalin:javalin
Vert.x Web | Reactive web framework | maven:io.vertx:vertx-web
Spark Java | Web framework | maven:com.sparkjava:spark-core
http4k | Functional HTTP toolkit | maven:org.http4k:*
Play Framework | Web framework | maven:com.typesafe.play:*,org.playframework:*
Struts | MVC framework | maven:org.apache.struts:*
Armeria | Microservice framework | maven:com.linecorp.armeria:*
Jooby | Web framework | maven:io.jooby:*
Solon | Application and web framework | maven:org.noear:solon-web
JFinal | MVC framework | maven:com.jfinal:jfinal
Misk | Microservice framework | maven:com.squareup.misk:misk
ActiveJ HTTP | Web framework | maven:io.activej:activej-http
Camel REST | REST routes of Apache Camel | maven:org.apache.camel:camel-rest,org.apache.camel.springboot:camel-rest-starter
Ratpack | Web framework | maven:io.ratpack:*
Restlet | REST framework | maven:org.restlet*
Quarkus Reactive Routes | Annotated routes on Vert.x | maven:io.quarkus:quarkus-reactive-routes
GraphQL Kotlin | Code-first GraphQL server | maven:com.expediagroup:graphql-kotlin-server,com.expediagroup:graphql-kotlin-spring-server,com.expediagroup:graphql-kotlin-ktor-server
SmallRye GraphQL | Code-first GraphQL server | maven:io.quarkus:quarkus-smallrye-graphql
Helidon | Microservice framework | maven:io.helidon*
ASP.NET Core | Web framework | ~nuget:Microsoft.NET.Sdk.Web,Microsoft.AspNetCore.App,Microsoft.AspNetCore.Mvc*,Microsoft.AspNetCore.Owin,Microsoft.AspNetCore.OpenApi,Swashbuckle.AspNetCore*
ASP.NET MVC | Web framework for .NET Framework | nuget:Microsoft.AspNet.Mvc,Microsoft.AspNet.WebApi,Microsoft.AspNet.WebApi.Core,Microsoft.AspNet.WebApi.WebHost
FastEndpoints | Endpoint classes for ASP.NET Core | nuget:FastEndpoints
Carter | Endpoint modules for ASP.NET Core | nuget:Carter
Wolverine HTTP | Endpoint methods for ASP.NET Core | nuget:WolverineFx.Http
ABP | Application framework whose services become endpoints | nuget:Volo.Abp.AspNetCore.Mvc
ASP.NET Boilerplate | Application framework whose services become endpoints | nuget:Abp.AspNetCore
ASP.NET Core OData | OData server | nuget:Microsoft.AspNetCore.OData
Furion | Application framework whose services become endpoints | nuget:Furion,Furion.Pure
EmbedIO | Embedded web server | nuget:EmbedIO
CoreWCF WebHttp | REST services of WCF | nuget:CoreWCF.WebHttp
Nancy | Web framework | nuget:Nancy
ServiceStack | Web service framework | nuget:ServiceStack
Hot Chocolate | GraphQL server | nuget:HotChocolate*
Gin | Web framework | go:github.com/gin-gonic/gin
Echo | Web framework | go:github.com/labstack/echo
Chi | HTTP router | go:github.com/go-chi/chi
Fiber | Web framework | go:github.com/gofiber/fiber
Gorilla Mux | HTTP router | go:github.com/gorilla/mux
httprouter | HTTP router | go:github.com/julienschmidt/httprouter
Beego | Web framework | go:github.com/beego/beego,github.com/astaxie/beego
Macaron | Web framework | go:gopkg.in/macaron.v1
Flamego | Web framework | go:github.com/flamego/flamego
Revel | Web framework | go:github.com/revel/revel
Iris | Web framework | go:github.com/kataras/iris
Huma | OpenAPI framework | go:github.com/danielgtaylor/huma
go-zero | Microservice framework | go:github.com/zeromicro/go-zero
Kratos | Microservice framework | go:github.com/go-kratos/kratos
Hertz | Web framework | go:github.com/cloudwego/hertz
GoFrame | Application framework | go:github.com/gogf/gf
Buffalo | Web framework | go:github.com/gobuffalo/buffalo
Goa | API framework | go:goa.design/goa
Encore | Backend framework | go:encore.dev
GoFr | Microservice framework | go:gofr.dev
Goravel | Full-stack web framework | go:github.com/goravel/framework
Fuego | Web framework | go:github.com/go-fuego/fuego
go-restful | REST framework | go:github.com/emicklei/go-restful
Actix Web | Web framework | cargo:actix-web
Axum | Web framework | cargo:axum
Rocket | Web framework | cargo:rocket
warp | Web framework | cargo:warp
Poem | Web framework | cargo:poem
Salvo | Web framework | cargo:salvo
Loco | Full-stack web framework | cargo:loco-rs
ntex | Web framework | cargo:ntex
Dropshot | REST API framework | cargo:dropshot
Gotham | Web framework | cargo:gotham
Viz | Web framework | cargo:viz
Tide | Web framework | cargo:tide
async-graphql | GraphQL server | cargo:async-graphql
Juniper | GraphQL server | cargo:juniper
Ruby on Rails | Full-stack web framework | rubygems:rails rubygems:railties
Sinatra | Web framework | rubygems:sinatra
Grape | REST API framework | rubygems:grape
Hanami | Web framework | rubygems:hanami
Padrino | Web framework | rubygems:padrino,padrino-core
Cuba | Web framework | rubygems:cuba
Roda | Routing toolkit | rubygems:roda
GraphQL Ruby | GraphQL server | rubygems:graphql
Laravel | Full-stack web framework | composer:laravel/framework
Lumen | Micro framework | composer:laravel/lumen-framework
Symfony | Full-stack web framework | composer:symfony/framework-bundle,symfony/symfony
FastRoute | Request router | composer:nikic/fast-route
Slim | Micro framework | composer:slim/slim
API Platform | APIs from entities | composer:api-platform/*
Laravel Route Attributes | Routes from attributes | composer:spatie/laravel-route-attributes
CakePHP | Web framework | composer:cakephp/cakephp
CodeIgniter | Web framework | composer:codeigniter4/framework,codeigniter4/codeigniter4
CodeIgniter 3 | Web framework | composer:codeigniter/framework file:DB_query_builder.php
Yii | Web framework | composer:yiisoft/yii2
Laminas | Web framework | composer:laminas/laminas-mvc,zendframework/zend-mvc
Mezzio | Middleware framework | composer:mezzio/mezzio,zendframework/zend-expressive
Hyperf | Coroutine framework | composer:hyperf/http-server
Nextcloud | Platform for apps | composer:nextcloud/ocp
ThinkPHP | Web framework | composer:topthink/framework
Webman | Web framework | composer:workerman/webman-framework
Nette | Web framework | composer:nette/application
Spiral | Web framework | composer:spiral/framework
Flight | Micro framework | composer:flightphp/core,mikecao/flight
Utopia | Micro framework | composer:utopia-php/framework,utopia-php/http
Dingo API | REST APIs for Laravel | composer:dingo/api,api-ecosystem-for-laravel/dingo-api
Laravel JSON:API | JSON:API servers for Laravel | composer:laravel-json-api/laravel
Laravel Orion | REST resources for Laravel | composer:tailflow/laravel-orion
Drupal | Content management system | composer:drupal/core*
WordPress | Content management system | image:wordpress composer:roots/wordpress file:wp-config.php
Phoenix | Web framework | file:endpoint.ex
Vapor | Web framework | swift:vapor`,

  [CATEGORY.applicationFramework]: `
Spring Boot | Application framework | maven:org.springframework.boot:* gradle:org.springframework.boot
Spring Framework | Dependency injection container | maven:org.springframework:spring-context,org.springframework:spring-core
Spring Cloud | Patterns for distributed systems | maven:org.springframework.cloud:spring-cloud-dependencies,org.springframework.cloud:*
Quarkus | Application framework | maven:io.quarkus:*,io.quarkus.platform:* gradle:io.quarkus
Jakarta EE | Enterprise platform | maven:jakarta.platform:*,javax:javaee-api
.NET Aspire | Orchestration of services | nuget:Aspire.AppHost.Sdk,Aspire.*
Orleans | Virtual actors | nuget:Microsoft.Orleans.*
Akka | Actor toolkit | maven:com.typesafe.akka:* nuget:Akka
Dapr | Runtime for distributed applications | ~nuget:Dapr.* ~npm:@dapr/dapr ~go:github.com/dapr/go-sdk image:daprio/daprd
Go kit | Microservice toolkit | go:github.com/go-kit/kit
Moleculer | Microservice framework | npm:moleculer
Axon | CQRS framework | maven:org.axonframework:*
Eventuate | CQRS framework | maven:io.eventuate*`,

  [CATEGORY.applicationServer]: `
NGINX | Web server and reverse proxy | image:nginx,nginxinc/nginx-unprivileged file:nginx.conf
Apache HTTP Server | Web server | image:httpd file:.htaccess,httpd.conf
Caddy | Web server | image:caddy file:Caddyfile
Traefik | Reverse proxy | image:traefik file:traefik.yml,traefik.yaml,traefik.toml
HAProxy | Load balancer | image:haproxy file:haproxy.cfg
Envoy | Service proxy | image:envoyproxy/envoy file:envoy.yaml
Kong | API gateway | image:kong
YARP | Reverse proxy | nuget:Yarp.ReverseProxy,Microsoft.Extensions.ServiceDiscovery.Yarp,Aspire.Hosting.Yarp
Ocelot | API gateway | nuget:Ocelot
Spring Cloud Gateway | API gateway | maven:org.springframework.cloud:spring-cloud-starter-gateway*
Zuul | API gateway | maven:org.springframework.cloud:spring-cloud-starter-netflix-zuul
Gunicorn | WSGI server | pypi:gunicorn
Uvicorn | ASGI server | pypi:uvicorn
uWSGI | Application server | pypi:uwsgi file:uwsgi.ini
Daphne | ASGI server | pypi:daphne
Hypercorn | ASGI server | pypi:hypercorn
Granian | Application server | pypi:granian
Waitress | WSGI server | pypi:waitress
WhiteNoise | Static file serving | pypi:whitenoise
Tomcat | Servlet container | image:tomcat maven:org.apache.tomcat.embed:*,org.springframework.boot:spring-boot-starter-tomcat
Jetty | Servlet container | maven:org.eclipse.jetty:jetty-server,org.springframework.boot:spring-boot-starter-jetty
Undertow | Web server | maven:io.undertow:*,org.springframework.boot:spring-boot-starter-undertow
Netty | Network server | maven:io.netty:*,io.ktor:ktor-server-netty*
WildFly | Application server | image:wildfly/wildfly,jboss/wildfly
Puma | Rack server | rubygems:puma
Unicorn | Rack server | rubygems:unicorn
Passenger | Application server | rubygems:passenger
Laravel Octane | Long-running application server | composer:laravel/octane
FrankenPHP | Application server | image:dunglas/frankenphp
PM2 | Process manager | npm:pm2 file:ecosystem.config.*
Supervisor | Process manager | pypi:supervisor file:supervisord.conf`,

  [CATEGORY.api]: `
GraphQL | Query language for APIs | ~npm:graphql ~pypi:graphene,graphql-core,strawberry-graphql,ariadne,graphene-django ~maven:com.graphql-java*,org.springframework.boot:spring-boot-starter-graphql ~go:github.com/99designs/gqlgen,github.com/graph-gophers/graphql-go ~rubygems:graphql ~cargo:async-graphql,juniper ~nuget:GraphQL,HotChocolate* ~composer:webonyx/graphql-php
Apollo Server | GraphQL server | npm:@apollo/server,apollo-server*
Apollo Client | GraphQL client | npm:@apollo/client,apollo-client
GraphQL Yoga | GraphQL server | npm:graphql-yoga
Mercurius | GraphQL server for Fastify | npm:mercurius
Relay | GraphQL client | npm:react-relay
urql | GraphQL client | npm:urql,@urql/*
Ariadne | Schema-first GraphQL server | pypi:ariadne
gqlgen | Schema-first GraphQL server | go:github.com/99designs/gqlgen
Spring for GraphQL | GraphQL server | maven:org.springframework.graphql:*,org.springframework.boot:spring-boot-starter-graphql
Netflix DGS | GraphQL server | maven:com.netflix.graphql.dgs:*
Lighthouse | GraphQL server for Laravel | composer:nuwave/lighthouse
Hasura | GraphQL engine | image:hasura/graphql-engine
gRPC | Remote procedure calls | npm:@grpc/grpc-js,grpc pypi:grpcio maven:io.grpc:* go:google.golang.org/grpc nuget:Grpc.* ~cargo:tonic rubygems:grpc composer:grpc/grpc
Connect | RPC over HTTP | go:connectrpc.com/connect npm:@connectrpc/connect
gRPC-Gateway | REST proxy for gRPC | go:github.com/grpc-ecosystem/grpc-gateway
OpenAPI | API description | file:openapi.json,openapi.yaml,openapi.yml,swagger.json,swagger.yaml ~npm:@nestjs/swagger,swagger-ui-express,swagger-jsdoc,@fastify/swagger,@hono/zod-openapi ~pypi:drf-spectacular,drf-yasg ~maven:org.springdoc:*,io.swagger*,io.springfox:* ~nuget:Swashbuckle.*,NSwag.*,Microsoft.AspNetCore.OpenApi ~go:github.com/swaggo/swag ~cargo:utoipa ~rubygems:rswag*
OData | Query protocol | nuget:Microsoft.AspNetCore.OData
Model Context Protocol | Tools for language models | ~npm:@modelcontextprotocol/sdk ~pypi:mcp,fastmcp ~go:github.com/mark3labs/mcp-go`,

  [CATEGORY.httpClient]: `
Axios | HTTP client | npm:axios
Got | HTTP client | npm:got
Ky | HTTP client | npm:ky
SuperAgent | HTTP client | npm:superagent
Requests | HTTP client | pypi:requests
HTTPX | HTTP client | pypi:httpx
aiohttp | Asynchronous HTTP client and server | pypi:aiohttp
OkHttp | HTTP client | maven:com.squareup.okhttp3:okhttp
Retrofit | Typed HTTP client | maven:com.squareup.retrofit2:*
OpenFeign | Declarative HTTP client | maven:io.github.openfeign:*,org.springframework.cloud:spring-cloud-starter-openfeign
Apache HttpClient | HTTP client | maven:org.apache.httpcomponents*
Refit | Typed HTTP client | nuget:Refit*
RestSharp | HTTP client | nuget:RestSharp
Resty | HTTP client | go:github.com/go-resty/resty
reqwest | HTTP client | cargo:reqwest
Faraday | HTTP client | rubygems:faraday
HTTParty | HTTP client | rubygems:httparty
Guzzle | HTTP client | composer:guzzlehttp/guzzle
Alamofire | HTTP client | swift:Alamofire`,

  [CATEGORY.realtime]: `
Socket.IO | Real-time events | npm:socket.io,socket.io-client,@nestjs/platform-socket.io ~pypi:python-socketio,flask-socketio
ws | WebSocket library | npm:ws
SignalR | Real-time messages | nuget:Microsoft.AspNetCore.SignalR*,Microsoft.AspNet.SignalR* npm:@microsoft/signalr
Django Channels | WebSockets for Django | pypi:channels
Gorilla WebSocket | WebSocket library | go:github.com/gorilla/websocket
Spring WebSocket | WebSocket and STOMP support | ~maven:org.springframework.boot:spring-boot-starter-websocket
Action Cable | WebSockets for Rails | rubygems:actioncable file:cable.yml
Laravel Reverb | WebSocket server | composer:laravel/reverb
Yjs | Shared editing | npm:yjs
LiveKit | Audio and video rooms | ~npm:livekit-client,livekit-server-sdk`,

  [CATEGORY.templating]: `
Jinja2 | Template engine | pypi:jinja2,flask
Thymeleaf | Template engine | maven:org.thymeleaf:*,org.springframework.boot:spring-boot-starter-thymeleaf
FreeMarker | Template engine | maven:org.freemarker:*,org.springframework.boot:spring-boot-starter-freemarker
Twig | Template engine | composer:twig/twig,symfony/twig-bundle
Blade | Template engine | file:*.blade.php
Handlebars | Template engine | npm:handlebars,hbs,express-handlebars ~cargo:handlebars
EJS | Template engine | npm:ejs
Pug | Template engine | npm:pug
Nunjucks | Template engine | npm:nunjucks
Haml | Template engine | rubygems:haml,haml-rails
Liquid | Template engine | rubygems:liquid ~npm:liquidjs
templ | Typed templates | go:github.com/a-h/templ
Tera | Template engine | cargo:tera
Askama | Typed templates | cargo:askama
MJML | Email markup | npm:mjml
React Email | Email components | npm:@react-email/*`,
};
