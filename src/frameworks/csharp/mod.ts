import type { Model } from "../../model/model.ts";
import { aspNet, carter } from "./aspnet.ts";
import { efCore } from "./ef_core.ts";
import { brokers, httpClients, integrationEvents, massTransit } from "./messaging.ts";

export const models: Model[] = [aspNet, carter, efCore, brokers, httpClients, integrationEvents, massTransit];
