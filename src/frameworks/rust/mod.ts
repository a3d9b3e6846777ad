import type { Model } from "../../model/model.ts";
import { actix } from "./actix.ts";
import { axum } from "./axum.ts";
import { rocket } from "./rocket.ts";

export const models: Model[] = [actix, axum, rocket];
