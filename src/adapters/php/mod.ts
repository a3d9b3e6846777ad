import type { Adapter } from "../../code/adapter/adapter.ts";
import { cakePhp } from "./cakephp.ts";
import { codeIgniter } from "./codeigniter.ts";
import { codeIgniter3 } from "./codeigniter3.ts";
import { doctrine } from "./doctrine/mod.ts";
import { drupal } from "./drupal.ts";
import { fastRoute } from "./fast_route.ts";
import { hyperf } from "./hyperf.ts";
import { eloquent } from "./laravel/eloquent.ts";
import { routeAttributes } from "./laravel/route_attributes.ts";
import { laravel } from "./laravel/routes.ts";
import { scheduler } from "./laravel/schedules.ts";
import { mezzio } from "./mezzio.ts";
import { nextcloud } from "./nextcloud.ts";
import { slim } from "./slim.ts";
import { symfony } from "./symfony/mod.ts";
import { wordPress } from "./wordpress.ts";
import { yii } from "./yii.ts";

export const adapters: Adapter[] = [
  cakePhp,
  codeIgniter,
  codeIgniter3,
  doctrine,
  drupal,
  eloquent,
  fastRoute,
  hyperf,
  laravel,
  mezzio,
  nextcloud,
  routeAttributes,
  scheduler,
  slim,
  symfony,
  wordPress,
  yii,
];
