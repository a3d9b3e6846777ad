import type { Model } from "../../model/model.ts";
import { django } from "./django.ts";
import { fastApi } from "./fastapi.ts";
import { flask } from "./flask.ts";
import { ariadne, graphene, strawberry } from "./graphql.ts";
import { litestar } from "./litestar.ts";

export const models: Model[] = [django, fastApi, flask, ariadne, graphene, strawberry, litestar];
