import { CATEGORY } from "../../../inventory/categories.ts";

export const LIBRARIES = {
  [CATEGORY.authentication]: `
JWT | Signed tokens | ~npm:jsonwebtoken,jose,@nestjs/jwt,passport-jwt,express-jwt,@fastify/jwt ~pypi:pyjwt,python-jose,djangorestframework-simplejwt,flask-jwt-extended ~maven:io.jsonwebtoken:*,com.auth0:java-jwt,io.quarkus:quarkus-smallrye-jwt,io.ktor:ktor-auth-jwt,io.ktor:ktor-server-auth-jwt* ~nuget:Microsoft.AspNetCore.Authentication.JwtBearer,System.IdentityModel.Tokens.Jwt ~go:github.com/golang-jwt/jwt,github.com/dgrijalva/jwt-go ~cargo:jsonwebtoken,jwt ~rubygems:jwt ~composer:firebase/php-jwt,tymon/jwt-auth,lexik/jwt-authentication-bundle
PyJWT | Signed tokens | pypi:pyjwt
Passport | Authentication middleware | npm:passport,@nestjs/passport
Auth.js | Authentication for web frameworks | npm:next-auth,@auth/*
Better Auth | Authentication framework | npm:better-auth
Lucia | Session library | npm:lucia
express-session | Session middleware | npm:express-session
Auth0 | Identity provider | ~npm:auth0,@auth0/* ~pypi:auth0-python ~nuget:Auth0.*
Clerk | Identity provider | ~npm:@clerk/*
Okta | Identity provider | ~npm:@okta/* ~maven:com.okta*
Keycloak | Identity server | image:keycloak/keycloak,jboss/keycloak,bitnami/keycloak ~npm:keycloak-js ~maven:org.keycloak:* ~pypi:python-keycloak
Amazon Cognito | Identity provider | ~npm:amazon-cognito-identity-js,@aws-sdk/client-cognito-identity-provider
Microsoft Entra ID | Identity provider | ~nuget:Microsoft.Identity.Web* ~npm:@azure/msal-* ~pypi:msal
OpenID Connect | Single sign-on protocol | ~npm:openid-client,oidc-client-ts,passport-openidconnect ~go:github.com/coreos/go-oidc,github.com/zitadel/oidc ~cargo:openidconnect ~pypi:mozilla-django-oidc ~nuget:Microsoft.AspNetCore.Authentication.OpenIdConnect ~maven:io.quarkus:quarkus-oidc
OAuth 2.0 | Delegated authorization | ~go:golang.org/x/oauth2 ~pypi:authlib,oauthlib,django-oauth-toolkit ~composer:league/oauth2* ~rubygems:oauth2 ~cargo:oauth2 ~maven:org.springframework.boot:spring-boot-starter-oauth2*
SAML | Single sign-on protocol | ~npm:passport-saml,@node-saml/* ~pypi:python3-saml,pysaml2 ~composer:onelogin/php-saml ~rubygems:ruby-saml ~go:github.com/crewjam/saml
LDAP | Directory authentication | scheme:ldap,ldaps ~npm:ldapjs,ldapts ~pypi:python-ldap,django-auth-ldap,ldap3 ~go:github.com/go-ldap/ldap
WebAuthn | Passkeys and security keys | ~npm:@simplewebauthn/* ~go:github.com/go-webauthn/webauthn ~cargo:webauthn-rs ~pypi:webauthn,fido2 ~rubygems:webauthn
Spring Security | Authentication and access control | maven:org.springframework.security:*,org.springframework.boot:spring-boot-starter-security
Apache Shiro | Authentication and access control | maven:org.apache.shiro:*
ASP.NET Core Identity | User accounts | nuget:Microsoft.AspNetCore.Identity*
Duende IdentityServer | Identity server | nuget:Duende.IdentityServer*,IdentityServer4*
OpenIddict | Identity server | nuget:OpenIddict*
django-allauth | Accounts and social login | pypi:django-allauth
Flask-Login | Sessions for Flask | pypi:flask-login
Devise | User accounts | rubygems:devise
OmniAuth | Login with providers | rubygems:omniauth,omniauth-*
Doorkeeper | OAuth provider | rubygems:doorkeeper
Laravel Sanctum | API tokens | composer:laravel/sanctum
Laravel Passport | OAuth provider | composer:laravel/passport
Laravel Socialite | Login with providers | composer:laravel/socialite
Symfony Security | Authentication and access control | composer:symfony/security-bundle`,

  [CATEGORY.security]: `
Helmet | Security headers | npm:helmet,@fastify/helmet
bcrypt | Password hashing | npm:bcrypt,bcryptjs pypi:bcrypt rubygems:bcrypt cargo:bcrypt ~nuget:BCrypt.Net*
Argon2 | Password hashing | npm:argon2 ~pypi:argon2-cffi cargo:argon2
Passlib | Password hashing | pypi:passlib
CASL | Authorization rules | npm:@casl/ability
Casbin | Authorization rules | go:github.com/casbin/casbin npm:casbin pypi:casbin
Pundit | Authorization policies | rubygems:pundit
CanCanCan | Authorization rules | rubygems:cancancan
Rack::Attack | Request throttling | rubygems:rack-attack
DOMPurify | HTML sanitizer | npm:dompurify,isomorphic-dompurify
HashiCorp Vault | Secret store | image:vault,hashicorp/vault ~pypi:hvac ~go:github.com/hashicorp/vault/api
Bouncy Castle | Cryptography | maven:org.bouncycastle:*
rustls | TLS | cargo:rustls`,

  [CATEGORY.validation]: `
Zod | Schema validation | npm:zod
Yup | Schema validation | npm:yup
Joi | Schema validation | npm:joi,@hapi/joi
Valibot | Schema validation | npm:valibot
Ajv | JSON Schema validation | npm:ajv
TypeBox | JSON Schema types | npm:@sinclair/typebox,typebox
class-validator | Validation by decorator | npm:class-validator
express-validator | Request validation | npm:express-validator
Pydantic | Data validation | pypi:pydantic,fastapi
WTForms | Form validation | pypi:wtforms,flask-wtf
Bean Validation | Validation by annotation | maven:jakarta.validation:*,javax.validation:*,org.hibernate.validator:*,org.springframework.boot:spring-boot-starter-validation,io.quarkus:quarkus-hibernate-validator
FluentValidation | Validation rules | nuget:FluentValidation*
go-playground/validator | Validation by struct tag | go:github.com/go-playground/validator
validator | Validation by attribute | cargo:validator
dry-validation | Validation rules | rubygems:dry-validation`,

  [CATEGORY.serialization]: `
Protocol Buffers | Binary messages | file:*.proto ~npm:protobufjs,google-protobuf ~pypi:protobuf ~go:google.golang.org/protobuf ~cargo:prost
Apache Avro | Binary messages | maven:org.apache.avro:* file:*.avsc ~pypi:fastavro
Apache Thrift | Binary messages and RPC | file:*.thrift
MessagePack | Binary messages | ~pypi:msgpack ~nuget:MessagePack ~npm:@msgpack/msgpack
Jackson | JSON mapping | maven:com.fasterxml.jackson*,tools.jackson*
Gson | JSON mapping | maven:com.google.code.gson:gson
Moshi | JSON mapping | maven:com.squareup.moshi:*
kotlinx.serialization | Serialization | maven:org.jetbrains.kotlinx:kotlinx-serialization*
Json.NET | JSON mapping | nuget:Newtonsoft.Json
Serde | Serialization | cargo:serde
marshmallow | Object serialization | pypi:marshmallow
orjson | JSON encoding | pypi:orjson
class-transformer | Object mapping | npm:class-transformer
Jbuilder | JSON views | rubygems:jbuilder
MapStruct | Object mapping | maven:org.mapstruct:*
AutoMapper | Object mapping | nuget:AutoMapper*
Mapster | Object mapping | nuget:Mapster*`,

  [CATEGORY.configuration]: `
dotenv | Settings from .env files | npm:dotenv ~pypi:python-dotenv ~go:github.com/joho/godotenv ~rubygems:dotenv* ~cargo:dotenv,dotenvy ~composer:vlucas/phpdotenv
Pydantic Settings | Typed settings | pypi:pydantic-settings
django-environ | Settings from the environment | pypi:django-environ
Viper | Settings | go:github.com/spf13/viper
Spring Cloud Config | Central settings | maven:org.springframework.cloud:spring-cloud-config-server,org.springframework.cloud:spring-cloud-starter-config
Eureka | Service discovery | maven:org.springframework.cloud:spring-cloud-starter-netflix-eureka*
Consul | Service discovery | image:consul,hashicorp/consul ~go:github.com/hashicorp/consul/api ~maven:org.springframework.cloud:spring-cloud-starter-consul*
Nacos | Service discovery and settings | image:nacos/nacos-server ~maven:com.alibaba.cloud:spring-cloud-starter-alibaba-nacos*
ZooKeeper | Coordination service | image:zookeeper,confluentinc/cp-zookeeper,bitnami/zookeeper,wurstmeister/zookeeper
Flipper | Feature flags | rubygems:flipper*
Unleash | Feature flags | ~npm:unleash-client`,

  [CATEGORY.commandLine]: `
Commander | Command-line parser | npm:commander
yargs | Command-line parser | npm:yargs
oclif | Command-line framework | npm:@oclif/core
Click | Command-line parser | pypi:click
Typer | Command-line parser | pypi:typer
Cobra | Command-line framework | go:github.com/spf13/cobra
urfave/cli | Command-line parser | go:github.com/urfave/cli
Bubble Tea | Terminal interface | go:github.com/charmbracelet/bubbletea
clap | Command-line parser | cargo:clap
picocli | Command-line parser | maven:info.picocli:*
Thor | Command-line toolkit | rubygems:thor
Symfony Console | Command-line toolkit | composer:symfony/console`,

  [CATEGORY.library]: `
RxJS | Reactive streams | npm:rxjs
Lodash | Utilities | npm:lodash,lodash-es
date-fns | Dates | npm:date-fns
Day.js | Dates | npm:dayjs
Moment.js | Dates | npm:moment
Luxon | Dates | npm:luxon
sharp | Image processing | npm:sharp
Multer | File uploads | npm:multer
Nodemailer | Sending mail | npm:nodemailer
Puppeteer | Browser automation | npm:puppeteer,puppeteer-core
i18next | Translations | npm:i18next
Inversify | Dependency injection | npm:inversify
Pillow | Image processing | pypi:pillow
Beautiful Soup | HTML parsing | pypi:beautifulsoup4
Scrapy | Web crawling | pypi:scrapy
Tornado | Asynchronous networking | pypi:tornado
Lombok | Generated accessors | maven:org.projectlombok:lombok ~gradle:io.freefair.lombok
Guava | Utilities | maven:com.google.guava:guava
Guice | Dependency injection | maven:com.google.inject:guice
Dagger | Dependency injection | maven:com.google.dagger:*
Koin | Dependency injection | maven:io.insert-koin:*
Kotlin Coroutines | Concurrency | maven:org.jetbrains.kotlinx:kotlinx-coroutines*
Project Reactor | Reactive streams | maven:io.projectreactor:reactor-core
Resilience4j | Retries and circuit breakers | maven:io.github.resilience4j:*,org.springframework.cloud:spring-cloud-starter-circuitbreaker*
Hystrix | Circuit breakers | maven:org.springframework.cloud:spring-cloud-starter-netflix-hystrix*
Spring Retry | Retries | maven:org.springframework.retry:*
Polly | Retries and circuit breakers | nuget:Polly*,Microsoft.Extensions.Http.Resilience,Microsoft.Extensions.Http.Polly
Tenacity | Retries | pypi:tenacity
Autofac | Dependency injection | nuget:Autofac*
MailKit | Sending mail | nuget:MailKit
Wire | Dependency injection | go:github.com/google/wire
Fx | Dependency injection | go:go.uber.org/fx
Tower | Service middleware | cargo:tower,tower-http
hyper | HTTP implementation | cargo:hyper
Active Admin | Administration pages | rubygems:activeadmin
Filament | Administration pages | composer:filament/filament
Wagtail | Content management for Django | pypi:wagtail`,
};
