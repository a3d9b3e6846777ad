import type { Model } from "../../model/model.ts";
import { laravel } from "./laravel.ts";
import { slim } from "./slim.ts";
import { symfony } from "./symfony.ts";

export const models: Model[] = [laravel, slim, symfony];
