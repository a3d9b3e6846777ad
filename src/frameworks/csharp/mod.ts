import type { Model } from "../../model/model.ts";
import { aspNet } from "./aspnet.ts";

export const models: Model[] = [aspNet];
