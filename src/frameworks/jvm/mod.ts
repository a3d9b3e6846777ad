import type { Model } from "../../model/model.ts";
import { httpClients } from "./clients.ts";
import { exposed } from "./exposed.ts";
import { jaxRs } from "./jax_rs.ts";
import { jpa, springMongo } from "./jpa.ts";
import { ktor } from "./ktor.ts";
import { amqp, channels, kafka, scheduled } from "./messaging.ts";
import { micronaut } from "./micronaut.ts";
import { servlets } from "./servlets.ts";
import { spring } from "./spring.ts";

export const models: Model[] = [
  httpClients,
  exposed,
  jaxRs,
  jpa,
  springMongo,
  ktor,
  amqp,
  channels,
  kafka,
  scheduled,
  micronaut,
  servlets,
  spring,
];
