import type { Adapter } from "../../code/adapter/adapter.ts";
import { cloudStream, reactiveMessaging } from "./channels.ts";
import { httpClients } from "./clients.ts";
import { exposed } from "./exposed.ts";
import { javalin } from "./javalin.ts";
import { jaxRs } from "./jax_rs.ts";
import { jpa } from "./jpa.ts";
import { ktor } from "./ktor.ts";
import { amqp, jms, kafka, pulsar, rocketMq, sqs } from "./messaging.ts";
import { micronaut } from "./micronaut.ts";
import { quarkusRoutes } from "./quarkus_routes.ts";
import { myBatisPlus, relationalData } from "./row_mappers.ts";
import { scheduled } from "./scheduled.ts";
import { mappedServlets, servlets } from "./servlets.ts";
import { smallRyeGraphql } from "./smallrye_graphql.ts";
import { spring } from "./spring.ts";
import { springMongo } from "./spring_mongo.ts";
import { vertx } from "./vertx.ts";

export const adapters: Adapter[] = [
  httpClients,
  exposed,
  javalin,
  jaxRs,
  jpa,
  myBatisPlus,
  relationalData,
  springMongo,
  ktor,
  amqp,
  cloudStream,
  jms,
  kafka,
  pulsar,
  rocketMq,
  sqs,
  reactiveMessaging,
  scheduled,
  micronaut,
  quarkusRoutes,
  servlets,
  mappedServlets,
  smallRyeGraphql,
  spring,
  vertx,
];
