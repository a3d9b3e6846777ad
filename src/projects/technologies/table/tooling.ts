import { CATEGORY } from "../../../inventory/categories.ts";

export const TOOLING = {
  [CATEGORY.logging]: `
Winston | Logging | npm:winston
Pino | Logging | npm:pino,nestjs-pino,pino-http
Morgan | Request logging | npm:morgan
Bunyan | Logging | npm:bunyan
Loguru | Logging | pypi:loguru
structlog | Structured logging | pypi:structlog
SLF4J | Logging facade | maven:org.slf4j:*
Logback | Logging | maven:ch.qos.logback:*
Log4j | Logging | maven:org.apache.logging.log4j:*,log4j:log4j
Serilog | Structured logging | nuget:Serilog*
NLog | Logging | nuget:NLog*
log4net | Logging | nuget:log4net
Zap | Structured logging | go:go.uber.org/zap
Logrus | Structured logging | go:github.com/sirupsen/logrus
zerolog | Structured logging | go:github.com/rs/zerolog
tracing | Structured diagnostics | cargo:tracing
env_logger | Logging | cargo:env_logger
Lograge | Request logging | rubygems:lograge
Monolog | Logging | composer:monolog/monolog,symfony/monolog-bundle
Logstash | Log pipeline | image:logstash,logstash/logstash
Fluentd | Log pipeline | image:fluent/fluentd,fluent/fluent-bit
Loki | Log store | image:grafana/loki
Seq | Log store | image:datalust/seq`,

  [CATEGORY.monitoring]: `
OpenTelemetry | Traces and metrics | npm:@opentelemetry/* pypi:opentelemetry-* maven:io.opentelemetry* nuget:OpenTelemetry* go:go.opentelemetry.io/otel cargo:opentelemetry rubygems:opentelemetry-* ~image:otel/opentelemetry-collector,otel/opentelemetry-collector-contrib
Prometheus | Metrics | image:prom/prometheus file:prometheus.yml ~npm:prom-client ~pypi:prometheus-client,django-prometheus ~maven:io.prometheus:*,io.micrometer:micrometer-registry-prometheus ~nuget:prometheus-net* ~go:github.com/prometheus/client_golang ~cargo:prometheus
Grafana | Dashboards | image:grafana/grafana
Kibana | Dashboards | image:kibana,kibana/kibana
Jaeger | Tracing | image:jaegertracing/all-in-one,jaegertracing/jaeger
Zipkin | Tracing | image:openzipkin/zipkin ~maven:io.zipkin*,org.springframework.boot:spring-boot-starter-zipkin
Sentry | Error tracking | npm:@sentry/* pypi:sentry-sdk maven:io.sentry:* nuget:Sentry* go:github.com/getsentry/sentry-go cargo:sentry rubygems:sentry-* composer:sentry/*
Datadog | Monitoring | ~npm:dd-trace,@datadog/* ~pypi:ddtrace,datadog ~rubygems:ddtrace,datadog
New Relic | Monitoring | ~npm:newrelic ~pypi:newrelic ~rubygems:newrelic_rpm
Bugsnag | Error tracking | npm:@bugsnag/* rubygems:bugsnag
Rollbar | Error tracking | npm:rollbar pypi:rollbar rubygems:rollbar
Honeybadger | Error tracking | rubygems:honeybadger
Application Insights | Monitoring | nuget:Microsoft.ApplicationInsights* npm:applicationinsights
Micrometer | Metrics facade | maven:io.micrometer:*
Spring Boot Actuator | Health checks and metrics | maven:org.springframework.boot:spring-boot-starter-actuator
Spring Boot Admin | Administration server | maven:de.codecentric:spring-boot-admin*
Terminus | Health checks | npm:@nestjs/terminus,@godaddy/terminus
ASP.NET Core Health Checks | Health checks | ~nuget:AspNetCore.HealthChecks.*,Microsoft.Extensions.Diagnostics.HealthChecks*
StatsD | Metrics | ~pypi:statsd ~npm:hot-shots
Flower | Celery monitor | pypi:flower
Google Cloud Profiler | Profiling | npm:@google-cloud/profiler pypi:google-cloud-profiler go:cloud.google.com/go/profiler`,

  [CATEGORY.testing]: `
Jest | Test runner | npm:jest file:jest.config.*
Vitest | Test runner | npm:vitest
Mocha | Test runner | npm:mocha
Jasmine | Test runner | npm:jasmine,jasmine-core
Karma | Browser test runner | npm:karma
AVA | Test runner | npm:ava
Chai | Assertions | npm:chai
Sinon | Test doubles | npm:sinon
SuperTest | HTTP tests | npm:supertest
Testing Library | Interface tests | npm:@testing-library/*
Mock Service Worker | HTTP mocks | npm:msw
Playwright | Browser tests | npm:@playwright/test,playwright pypi:playwright nuget:Microsoft.Playwright*
Cypress | Browser tests | npm:cypress
Selenium | Browser tests | npm:selenium-webdriver pypi:selenium maven:org.seleniumhq.selenium:* rubygems:selenium-webdriver nuget:Selenium.*
Storybook | Component workshop | npm:storybook,@storybook/*
Cucumber | Behaviour tests | npm:@cucumber/cucumber maven:io.cucumber:* rubygems:cucumber*
pytest | Test runner | pypi:pytest file:pytest.ini
tox | Test environments | pypi:tox
Hypothesis | Property tests | pypi:hypothesis
factory_boy | Test data | pypi:factory-boy
Coverage.py | Coverage | pypi:coverage,pytest-cov
Locust | Load tests | pypi:locust
JUnit | Test framework | maven:org.junit*,junit:junit,org.springframework.boot:spring-boot-starter-test,io.quarkus:quarkus-junit*
TestNG | Test framework | maven:org.testng:*
Mockito | Test doubles | maven:org.mockito*
MockK | Test doubles | maven:io.mockk:*
AssertJ | Assertions | maven:org.assertj:*
Kotest | Test framework | maven:io.kotest:*
Spock | Test framework | maven:org.spockframework:*
REST Assured | HTTP tests | maven:io.rest-assured:*
WireMock | HTTP mocks | maven:org.wiremock*,com.github.tomakehurst:*
ArchUnit | Architecture tests | maven:com.tngtech.archunit:*
JaCoCo | Coverage | maven:org.jacoco:* gradle:jacoco
Gatling | Load tests | maven:io.gatling*
Testcontainers | Containers for tests | maven:org.testcontainers:* npm:testcontainers pypi:testcontainers nuget:Testcontainers* go:github.com/testcontainers/testcontainers-go
xUnit | Test framework | nuget:xunit*
NUnit | Test framework | nuget:NUnit
MSTest | Test framework | nuget:MSTest*
Moq | Test doubles | nuget:Moq
NSubstitute | Test doubles | nuget:NSubstitute
Fluent Assertions | Assertions | nuget:FluentAssertions
Testify | Assertions | go:github.com/stretchr/testify
Ginkgo | Test framework | go:github.com/onsi/ginkgo
GoMock | Test doubles | go:go.uber.org/mock,github.com/golang/mock
Criterion | Benchmarks | cargo:criterion
RSpec | Test framework | rubygems:rspec,rspec-rails
Minitest | Test framework | rubygems:minitest
Capybara | Browser tests | rubygems:capybara
factory_bot | Test data | rubygems:factory_bot*
PHPUnit | Test framework | composer:phpunit/phpunit file:phpunit.xml,phpunit.xml.dist,phpunit.dist.xml
Pest | Test framework | composer:pestphp/pest
Behat | Behaviour tests | composer:behat/behat
Mockery | Test doubles | composer:mockery/mockery`,

  [CATEGORY.codeQuality]: `
ESLint | Linter | npm:eslint file:eslint.config.*,.eslintrc,.eslintrc.*
Prettier | Formatter | npm:prettier file:.prettierrc,.prettierrc.*
Biome | Linter and formatter | npm:@biomejs/biome file:biome.json
Oxlint | Linter | npm:oxlint
Stylelint | Style linter | npm:stylelint
Husky | Git hooks | npm:husky
lint-staged | Checks on staged files | npm:lint-staged
commitlint | Commit message checks | npm:@commitlint/cli
pre-commit | Git hooks | pypi:pre-commit file:.pre-commit-config.yaml
Ruff | Linter and formatter | pypi:ruff file:ruff.toml,.ruff.toml
Black | Formatter | pypi:black
Flake8 | Linter | pypi:flake8 file:.flake8
Pylint | Linter | pypi:pylint file:.pylintrc
isort | Import sorter | pypi:isort
mypy | Type checker | pypi:mypy file:mypy.ini
Pyright | Type checker | pypi:pyright file:pyrightconfig.json
Checkstyle | Style checks | maven:org.apache.maven.plugins:maven-checkstyle-plugin gradle:checkstyle
Spotless | Formatter | maven:com.diffplug.spotless:* gradle:com.diffplug.spotless
SpotBugs | Static analysis | maven:com.github.spotbugs:* gradle:com.github.spotbugs
ktlint | Linter | gradle:org.jlleitschuh.gradle.ktlint
detekt | Static analysis | gradle:io.gitlab.arturbosch.detekt
SonarQube | Static analysis | file:sonar-project.properties ~gradle:org.sonarqube
StyleCop | Style checks | nuget:StyleCop.Analyzers
golangci-lint | Linter | file:.golangci.*
rustfmt | Formatter | file:rustfmt.toml,.rustfmt.toml
RuboCop | Linter | rubygems:rubocop file:.rubocop.yml
Brakeman | Security analysis | rubygems:brakeman
PHPStan | Static analysis | composer:phpstan/phpstan,larastan/larastan
Psalm | Static analysis | composer:vimeo/psalm
PHP CS Fixer | Formatter | composer:friendsofphp/php-cs-fixer,laravel/pint
PHP_CodeSniffer | Style checks | composer:squizlabs/php_codesniffer`,

  [CATEGORY.build]: `
npm | Package manager | file:package-lock.json,npm-shrinkwrap.json
Yarn | Package manager | file:yarn.lock
pnpm | Package manager | file:pnpm-lock.yaml,pnpm-workspace.yaml
pip | Package manager | file:requirements.txt,requirements.in
Poetry | Package manager | file:poetry.lock ~pypi:poetry-core
uv | Package manager | file:uv.lock
Pipenv | Package manager | file:Pipfile
PDM | Package manager | file:pdm.lock
Conda | Package manager | file:environment.yml
Maven | Package manager and build tool | file:pom.xml
Gradle | Package manager and build tool | file:build.gradle,build.gradle.kts
sbt | Package manager and build tool | file:build.sbt
NuGet | Package manager | file:*.csproj,*.fsproj,packages.config
Go modules | Package manager | file:go.mod
Cargo | Package manager and build tool | file:Cargo.toml
Bundler | Package manager | file:Gemfile
Composer | Package manager | file:composer.json
Swift Package Manager | Package manager | file:Package.swift
CocoaPods | Package manager | file:Podfile
Mix | Package manager and build tool | file:mix.exs
Nix | Package manager | file:flake.nix
Setuptools | Build backend | pypi:setuptools
Hatch | Build backend | pypi:hatchling
Vite | Bundler | npm:vite file:vite.config.*
webpack | Bundler | npm:webpack file:webpack.config.*
esbuild | Bundler | npm:esbuild
Rollup | Bundler | npm:rollup
Parcel | Bundler | npm:parcel
Rspack | Bundler | npm:@rspack/core,@rsbuild/core
tsup | Bundler | npm:tsup
Create React App | Build scripts | npm:react-scripts
Angular CLI | Build tool | npm:@angular/cli
Vue CLI | Build tool | npm:@vue/cli-service
Laravel Mix | Asset build | npm:laravel-mix
Sprockets | Asset pipeline | rubygems:sprockets,sprockets-rails
tsc | TypeScript compiler | npm:typescript
Babel | Compiler | npm:@babel/core file:.babelrc,babel.config.*
SWC | Compiler | npm:@swc/core
Sass | Style compiler | npm:sass,node-sass,sass-embedded
PostCSS | Style processor | npm:postcss file:postcss.config.*
ts-node | TypeScript runner | npm:ts-node
tsx | TypeScript runner | npm:tsx
nodemon | Restarts on change | npm:nodemon
Nx | Monorepo build system | npm:nx file:nx.json
Turborepo | Monorepo build system | npm:turbo file:turbo.json
Lerna | Monorepo tool | npm:lerna file:lerna.json
Bazel | Build system | file:MODULE.bazel,WORKSPACE.bazel
CMake | Build system | file:CMakeLists.txt
Make | Task runner | file:Makefile
just | Task runner | file:justfile,Justfile
Task | Task runner | file:Taskfile.yml,Taskfile.yaml
Rake | Task runner | file:Rakefile
Gulp | Task runner | npm:gulp
Grunt | Task runner | npm:grunt
Mage | Task runner | go:github.com/magefile/mage
Buf | Protocol Buffers toolchain | file:buf.yaml,buf.gen.yaml
GraphQL Code Generator | Code generator | npm:@graphql-codegen/cli
OpenAPI Generator | Code generator | npm:@openapitools/openapi-generator-cli maven:org.openapitools:openapi-generator-maven-plugin gradle:org.openapi.generator
GoReleaser | Release builder | file:.goreleaser.*
Changesets | Release notes and versions | npm:@changesets/cli
semantic-release | Release automation | npm:semantic-release`,

  [CATEGORY.documentation]: `
Docusaurus | Documentation site | npm:@docusaurus/core
VitePress | Documentation site | npm:vitepress
TypeDoc | API reference | npm:typedoc
Sphinx | Documentation site | pypi:sphinx
MkDocs | Documentation site | pypi:mkdocs,mkdocs-material file:mkdocs.yml
mdBook | Documentation site | file:book.toml
Hugo | Static site generator | file:hugo.toml,hugo.yaml
Jekyll | Static site generator | rubygems:jekyll`,

  [CATEGORY.container]: `
Docker | Container images | file:Dockerfile,Dockerfile.*,*.Dockerfile,*.dockerfile,Containerfile kind:compose
Docker Compose | Runs containers together | kind:compose
Kubernetes | Container orchestration | kind:kubernetes
Helm | Kubernetes packages | file:Chart.yaml
Kustomize | Kubernetes overlays | file:kustomization.yaml,kustomization.yml
Skaffold | Builds and deploys to Kubernetes | file:skaffold.yaml
Tilt | Local Kubernetes development | file:Tiltfile
Istio | Service mesh | kind:VirtualService,DestinationRule,ServiceEntry
Jib | Container images from Java builds | maven:com.google.cloud.tools:jib-maven-plugin gradle:com.google.cloud.tools.jib
Dev Containers | Development environment | file:devcontainer.json`,

  [CATEGORY.infrastructure]: `
Terraform | Infrastructure as code | file:*.tf
Pulumi | Infrastructure as code | file:Pulumi.yaml
AWS CDK | Infrastructure as code | npm:aws-cdk-lib pypi:aws-cdk-lib file:cdk.json
AWS SAM | Serverless deployment | file:samconfig.toml
Serverless Framework | Serverless deployment | npm:serverless file:serverless.yml,serverless.yaml
SST | Serverless deployment | npm:sst
Bicep | Infrastructure as code | file:*.bicep
Ansible | Machine configuration | file:ansible.cfg
Vagrant | Virtual machines | file:Vagrantfile
Capistrano | Deployment | rubygems:capistrano
Kamal | Deployment | rubygems:kamal
LocalStack | Local AWS emulator | image:localstack/localstack`,

  [CATEGORY.cloud]: `
AWS | Cloud platform | npm:aws-sdk,@aws-sdk/* pypi:boto3 maven:software.amazon.awssdk:*,com.amazonaws:* nuget:AWSSDK.* go:github.com/aws/aws-sdk-go,github.com/aws/aws-sdk-go-v2 cargo:aws-config rubygems:aws-sdk* composer:aws/aws-sdk-php terraform:aws_*
AWS Lambda | Serverless functions | npm:@types/aws-lambda go:github.com/aws/aws-lambda-go nuget:Amazon.Lambda.* pypi:mangum,aws-lambda-powertools terraform:aws_lambda_function
Google Cloud | Cloud platform | npm:@google-cloud/* pypi:google-cloud-* maven:com.google.cloud:* nuget:Google.Cloud.* go:cloud.google.com/go* terraform:google_*
Google Kubernetes Engine | Managed Kubernetes | terraform:google_container_cluster
Amazon EKS | Managed Kubernetes | terraform:aws_eks_cluster
Amazon ECS | Managed containers | terraform:aws_ecs_service
Azure | Cloud platform | npm:@azure/* pypi:azure-* maven:com.azure* nuget:Azure.* go:github.com/Azure/azure-sdk-for-go* terraform:azurerm_* file:azure.yaml
Azure Functions | Serverless functions | npm:@azure/functions pypi:azure-functions nuget:Microsoft.Azure.Functions*,Microsoft.NET.Sdk.Functions
Cloudflare Workers | Serverless functions | npm:wrangler file:wrangler.toml,wrangler.json,wrangler.jsonc
Vercel | Hosting | file:vercel.json
Netlify | Hosting | file:netlify.toml
Heroku | Hosting | file:heroku.yml
Fly.io | Hosting | file:fly.toml
Render | Hosting | file:render.yaml
Railway | Hosting | file:railway.json,railway.toml`,

  [CATEGORY.ci]: `
GitHub Actions | Continuous integration | folder:.github/workflows
GitLab CI | Continuous integration | file:.gitlab-ci.yml
CircleCI | Continuous integration | folder:.circleci
Jenkins | Continuous integration | file:Jenkinsfile
Travis CI | Continuous integration | file:.travis.yml
Azure Pipelines | Continuous integration | file:azure-pipelines.yml,azure-pipelines.yaml
Bitbucket Pipelines | Continuous integration | file:bitbucket-pipelines.yml
Buildkite | Continuous integration | folder:.buildkite
Drone | Continuous integration | file:.drone.yml
Woodpecker | Continuous integration | file:.woodpecker.yml folder:.woodpecker
Forgejo Actions | Continuous integration | folder:.forgejo/workflows
Google Cloud Build | Continuous integration | file:cloudbuild.yaml
AWS CodeBuild | Continuous integration | file:buildspec.yml
Argo CD | Continuous delivery | kind:ApplicationSet,AppProject
Dependabot | Dependency updates | file:dependabot.yml,dependabot.yaml
Renovate | Dependency updates | file:renovate.json,renovate.json5,.renovaterc
Codecov | Coverage reports | file:codecov.yml,.codecov.yml`,
};
