import type { Adapter } from "../../code/adapter/adapter.ts";
import { actix } from "./actix.ts";
import { axum } from "./axum.ts";
import { rocket } from "./rocket.ts";
import { seaOrm } from "./sea_orm.ts";

export const adapters: Adapter[] = [actix, axum, rocket, seaOrm];
