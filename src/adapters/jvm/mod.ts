import type { Adapter } from "../../code/adapter/adapter.ts";
import { armeria } from "./armeria.ts";
import { cloudStream, reactiveMessaging } from "./channels.ts";
import { httpClients } from "./clients.ts";
import { exposed } from "./exposed.ts";
import { helidon } from "./helidon.ts";
import { http4k } from "./http4k.ts";
import { javalin } from "./javalin.ts";
import { jaxRs } from "./jax_rs.ts";
import { jooby } from "./jooby.ts";
import { jooq } from "./jooq.ts";
import { jpa } from "./jpa.ts";
import { ktor } from "./ktor.ts";
import { amqp, jms, kafka, pulsar, rocketMq, sqs } from "./messaging.ts";
import { micronaut } from "./micronaut.ts";
import { panacheRest } from "./panache_rest.ts";
import { quarkusRoutes } from "./quarkus_routes.ts";
import { myBatisPlus, relationalData } from "./row_mappers.ts";
import { scheduled } from "./scheduled.ts";
import { mappedServlets, servlets } from "./servlets.ts";
import { smallRyeGraphql } from "./smallrye_graphql.ts";
import { spark } from "./spark.ts";
import { spring } from "./spring.ts";
import { springDataRest } from "./spring_data_rest.ts";
import { applicationEvents } from "./spring_events.ts";
import { springMongo } from "./spring_mongo.ts";
import { vertx } from "./vertx.ts";

export const adapters: Adapter[] = [
  httpClients,
  armeria,
  exposed,
  helidon,
  http4k,
  javalin,
  jooby,
  jaxRs,
  jpa,
  jooq,
  myBatisPlus,
  relationalData,
  springMongo,
  ktor,
  amqp,
  applicationEvents,
  cloudStream,
  jms,
  kafka,
  pulsar,
  rocketMq,
  sqs,
  reactiveMessaging,
  scheduled,
  micronaut,
  panacheRest,
  quarkusRoutes,
  servlets,
  mappedServlets,
  smallRyeGraphql,
  spark,
  spring,
  springDataRest,
  vertx,
];
