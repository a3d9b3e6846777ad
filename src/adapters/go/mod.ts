import type { Adapter } from "../../code/adapter/adapter.ts";
import { beego } from "./beego.ts";
import { amqp, asynq, pubSub } from "./brokers.ts";
import { bun } from "./bun.ts";
import { chi } from "./chi.ts";
import { cron } from "./cron.ts";
import { echo } from "./echo.ts";
import { ent } from "./ent.ts";
import { fiber } from "./fiber.ts";
import { fuego } from "./fuego.ts";
import { gin } from "./gin.ts";
import { goSwagger } from "./go_swagger.ts";
import { goZero } from "./go_zero.ts";
import { goa } from "./goa.ts";
import { goFrame } from "./goframe.ts";
import { gorilla } from "./gorilla.ts";
import { gorm } from "./gorm.ts";
import { httpClient } from "./http_client.ts";
import { fasthttpRouter, httpRouter, prometheusRoute } from "./httprouter.ts";
import { huma } from "./huma.ts";
import { kafka } from "./kafka.ts";
import { macaron } from "./macaron.ts";
import { netHttp } from "./net_http.ts";
import { oapiCodegen } from "./oapi_codegen.ts";
import { ogen } from "./ogen.ts";
import { fizz, swaggest } from "./openapi_layers.ts";
import { restful } from "./restful.ts";
import { routegroup } from "./routegroup.ts";
import { taggedSettings } from "./settings.ts";
import { buffalo, bunRouter, hertz, iris, kratos, pocketBase } from "./verb_routers.ts";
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
  routegroup,
  buffalo,
  bunRouter,
  fuego,
  goa,
  goFrame,
  goSwagger,
  goZero,
  hertz,
  iris,
  kratos,
  macaron,
  oapiCodegen,
  ogen,
  fizz,
  swaggest,
  pocketBase,
  bun,
  gorm,
  xorm,
  taggedSettings,
];
