import type { Adapter } from "../../code/adapter/adapter.ts";
import { aiohttp } from "./aiohttp.ts";
import { alembic } from "./alembic.ts";
import { apScheduler } from "./apscheduler.ts";
import { dramatiq, fastStream, kafka, pika, pubSub } from "./brokers.ts";
import { celery } from "./celery.ts";
import { cherryPy } from "./cherrypy.ts";
import { azureFunctions, bottle, chalice, powertools, robyn } from "./decorator_routers.ts";
import { django } from "./django.ts";
import { djangoOrm } from "./django_orm.ts";
import { falcon } from "./falcon.ts";
import { fastApi } from "./fastapi.ts";
import { peewee, tortoise } from "./field_orms.ts";
import { flask } from "./flask.ts";
import { flaskAppBuilder, flaskClassful } from "./flask_classes.ts";
import { ariadne, graphene, strawberry } from "./graphql.ts";
import { httpClients } from "./http_clients.ts";
import { litestar } from "./litestar.ts";
import { pyramid } from "./pyramid.ts";
import { sanic } from "./sanic.ts";
import { settings } from "./settings.ts";
import { sqlAlchemy } from "./sqlalchemy.ts";
import { tornado } from "./tornado.ts";

export const adapters: Adapter[] = [
  httpClients,
  kafka,
  pika,
  pubSub,
  fastStream,
  celery,
  dramatiq,
  apScheduler,
  settings,
  django,
  djangoOrm,
  fastApi,
  // Flask takes any `Blueprint` for its own, so those who have one come before it.
  sanic,
  chalice,
  azureFunctions,
  flask,
  flaskAppBuilder,
  flaskClassful,
  cherryPy,
  falcon,
  pyramid,
  bottle,
  powertools,
  robyn,
  ariadne,
  graphene,
  strawberry,
  litestar,
  aiohttp,
  tornado,
  sqlAlchemy,
  alembic,
  peewee,
  tortoise,
];
