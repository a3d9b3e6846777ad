import type { Model } from "../../model/model.ts";
import { jaxRs } from "./jax_rs.ts";
import { ktor } from "./ktor.ts";
import { micronaut } from "./micronaut.ts";
import { spring } from "./spring.ts";

export const models: Model[] = [jaxRs, ktor, micronaut, spring];
