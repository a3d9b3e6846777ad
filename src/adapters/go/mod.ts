import type { Adapter } from "../../code/adapter/adapter.ts";
import { beego } from "./beego.ts";
import { amqp, asynq, cron, httpClient, kafka, pubSub } from "./brokers.ts";
import { bun } from "./bun.ts";
import { chi } from "./chi.ts";
import { echo } from "./echo.ts";
import { ent } from "./ent.ts";
import { fiber } from "./fiber.ts";
import { gin } from "./gin.ts";
import { gorilla } from "./gorilla.ts";
import { gorm } from "./gorm.ts";
import { fasthttpRouter, httpRouter, prometheusRoute } from "./httprouter.ts";
import { huma } from "./huma.ts";
import { netHttp } from "./net_http.ts";
import { goSwagger } from "./other_routers.ts";
import { restful } from "./restful.ts";
import { taggedSettings } from "./settings.ts";
import { xorm } from "./xorm.ts";

export const adapters: Adapter[] = [
  amqp,
  asynq,
  cron,
  httpClient,
  kafka,
  pubSub,
  beego,
  chi,
  echo,
  ent,
  fiber,
  gin,
  gorilla,
  httpRouter,
  fasthttpRouter,
  prometheusRoute,
  huma,
  restful,
  netHttp,
  goSwagger,
  bun,
  gorm,
  xorm,
  taggedSettings,
];
