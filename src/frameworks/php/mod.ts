import type { Model } from "../../model/model.ts";
import { doctrine } from "./doctrine.ts";
import { eloquent } from "./eloquent.ts";
import { laravel } from "./laravel.ts";
import { slim } from "./slim.ts";
import { symfony } from "./symfony.ts";

export const models: Model[] = [doctrine, eloquent, laravel, slim, symfony];
