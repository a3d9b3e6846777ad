import type { Model } from "../../model/model.ts";
import { aspNet } from "./aspnet.ts";
import { efCore } from "./ef_core.ts";
import { brokers, httpClients, integrationEvents, massTransit } from "./messaging.ts";

export const models: Model[] = [aspNet, efCore, brokers, httpClients, integrationEvents, massTransit];
