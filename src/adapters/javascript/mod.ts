import type { Adapter } from "../../code/adapter/adapter.ts";
import { adonis } from "./adonis.ts";
import { apollo } from "./apollo.ts";
import { amqplib, bullMq, kafkaJs, mqtt, nats, redis } from "./brokers.ts";
import { httpClients } from "./clients.ts";
import { nodeCron } from "./cron.ts";
import { inversifyExpress, loopBack, midway, overnight, tsEd } from "./decorated_servers.ts";
import { drizzle } from "./drizzle.ts";
import { effectHttpApi } from "./effect_http_api.ts";
import { egg } from "./egg.ts";
import { elysia } from "./elysia.ts";
import { eventEmitter, socketIo, ws } from "./emitters.ts";
import { express } from "./express.ts";
import { expressZodApi } from "./express_zod_api.ts";
import { fastify } from "./fastify.ts";
import { feathers } from "./feathers.ts";
import { glob } from "./glob.ts";
import { nexus, pothos } from "./graphql_builders.ts";
import { h3 } from "./h3.ts";
import { hapi } from "./hapi.ts";
import { hono } from "./hono.ts";
import { hostedFunctions } from "./hosted_functions.ts";
import { amazonMessaging, azureServiceBus, googlePubSub, pgBoss } from "./hosted_queues.ts";
import { ittyRouter } from "./itty.ts";
import { knex } from "./knex.ts";
import { koa, oak } from "./koa.ts";
import { kysely } from "./kysely.ts";
import { lodash } from "./lodash.ts";
import { mikroOrm } from "./mikro_orm.ts";
import { mongoose } from "./mongoose.ts";
import { nest } from "./nest.ts";
import { nestEvents } from "./nest_events.ts";
import { nestTrpc } from "./nest_trpc.ts";
import { next } from "./next.ts";
import { nuxt } from "./nitro.ts";
import { dbMigrate, nodePgMigrate } from "./node_migrators.ts";
import { orpc } from "./orpc.ts";
import { remix } from "./remix.ts";
import { routingControllers } from "./routing_controllers.ts";
import { sails } from "./sails.ts";
import { sequelize } from "./sequelize.ts";
import { sequelizeMigrations } from "./sequelize_migrations.ts";
import { serve } from "./serve.ts";
import { settingsLibraries } from "./settings.ts";
import { strapi } from "./strapi.ts";
import { tanStackStart } from "./tanstack.ts";
import { trpc } from "./trpc.ts";
import { tsRest } from "./ts_rest.ts";
import { tsoa } from "./tsoa.ts";
import { typeOrm } from "./typeorm.ts";
import { typeOrmMigrations } from "./typeorm_migrations.ts";
import { astro, fresh, medusa, solidStart, svelteKit } from "./verb_exports.ts";
import { prisma } from "./prisma_effects.ts";

export const adapters: Adapter[] = [
  adonis,
  apollo,
  nexus,
  pothos,
  routingControllers,
  tsoa,
  amqplib,
  bullMq,
  kafkaJs,
  nats,
  mqtt,
  redis,
  amazonMessaging,
  azureServiceBus,
  googlePubSub,
  pgBoss,
  httpClients,
  nodeCron,
  drizzle,
  effectHttpApi,
  elysia,
  socketIo,
  ws,
  egg,
  // Before Express and Koa, whose names its packages end in.
  feathers,
  express,
  expressZodApi,
  fastify,
  astro,
  fresh,
  next,
  nuxt,
  remix,
  medusa,
  solidStart,
  svelteKit,
  tanStackStart,
  h3,
  hapi,
  hono,
  hostedFunctions,
  knex,
  koa,
  oak,
  kysely,
  mikroOrm,
  dbMigrate,
  nodePgMigrate,
  mongoose,
  prisma,
  nest,
  nestEvents,
  // After the listeners that Nest declares.
  eventEmitter,
  sails,
  sequelize,
  sequelizeMigrations,
  serve,
  trpc,
  orpc,
  tsRest,
  nestTrpc,
  inversifyExpress,
  loopBack,
  midway,
  overnight,
  tsEd,
  ittyRouter,
  strapi,
  settingsLibraries,
  glob,
  lodash,
  typeOrm,
  typeOrmMigrations,
];
