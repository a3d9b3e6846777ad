import type { Model } from "../../model/model.ts";
import { apollo } from "./apollo.ts";
import { elysia } from "./elysia.ts";
import { express } from "./express.ts";
import { fastify } from "./fastify.ts";
import { astro, fresh, next, nuxt, remix, svelteKit } from "./file_routes.ts";
import { hapi } from "./hapi.ts";
import { hono } from "./hono.ts";
import { koa, oak } from "./koa.ts";
import { nest } from "./nest.ts";
import { serve } from "./serve.ts";
import { trpc } from "./trpc.ts";

export const models: Model[] = [apollo, elysia, express, fastify, astro, fresh, next, nuxt, remix, svelteKit, hapi, hono, koa, oak, nest, serve, trpc];
