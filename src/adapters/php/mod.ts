import type { Adapter } from "../../code/adapter/adapter.ts";
import { doctrine } from "./doctrine/mod.ts";
import { eloquent } from "./laravel/eloquent.ts";
import { laravel } from "./laravel/routes.ts";
import { scheduler } from "./laravel/schedules.ts";
import { slim } from "./slim.ts";
import { symfony } from "./symfony/mod.ts";

export const adapters: Adapter[] = [doctrine, eloquent, laravel, scheduler, slim, symfony];
