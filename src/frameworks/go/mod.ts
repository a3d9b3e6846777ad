import type { Model } from "../../model/model.ts";
import { amqp, cron, httpClient, kafka, pubSub } from "./brokers.ts";
import { chi } from "./chi.ts";
import { echo } from "./echo.ts";
import { ent } from "./ent.ts";
import { fiber } from "./fiber.ts";
import { gin } from "./gin.ts";
import { gorilla, httpRouter } from "./gorilla.ts";
import { netHttp } from "./net_http.ts";
import { gorm, xorm } from "./orms.ts";

export const models: Model[] = [
  amqp,
  cron,
  httpClient,
  kafka,
  pubSub,
  chi,
  echo,
  ent,
  fiber,
  gin,
  gorilla,
  httpRouter,
  netHttp,
  gorm,
  xorm,
];
