import type { Model } from "../../model/model.ts";
import { rails } from "./rails.ts";
import { sinatra } from "./sinatra.ts";

export const models: Model[] = [rails, sinatra];
