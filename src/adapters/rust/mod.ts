import type { Adapter } from "../../code/adapter/adapter.ts";
import { actix } from "./actix.ts";
import { axum } from "./axum.ts";
import { dropshot } from "./dropshot.ts";
import { loco } from "./loco.ts";
import { poem } from "./poem.ts";
import { rocket } from "./rocket.ts";
import { salvo } from "./salvo.ts";
import { seaOrm } from "./sea_orm.ts";
import { warp } from "./warp.ts";
import { diesel } from "./diesel_effects.ts";

export const adapters: Adapter[] = [actix, salvo, axum, diesel, dropshot, loco, poem, rocket, seaOrm, warp];
