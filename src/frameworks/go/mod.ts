import type { Model } from "../../model/model.ts";
import { chi } from "./chi.ts";
import { echo } from "./echo.ts";
import { fiber } from "./fiber.ts";
import { gin } from "./gin.ts";
import { gorilla, httpRouter } from "./gorilla.ts";
import { netHttp } from "./net_http.ts";

export const models: Model[] = [chi, echo, fiber, gin, gorilla, httpRouter, netHttp];
