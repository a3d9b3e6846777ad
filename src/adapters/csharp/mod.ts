import type { Adapter } from "../../code/adapter/adapter.ts";
import { abp } from "./abp.ts";
import { aspNet, carter } from "./aspnet.ts";
import { azureFunctions } from "./azure_functions.ts";
import { httpClients } from "./clients.ts";
import { efCore } from "./ef_core/mod.ts";
import { fastEndpoints } from "./fast_endpoints.ts";
import { hangfire } from "./hangfire.ts";
import { azureServiceBus, dapr } from "./hosted_queues.ts";
import { brokers, integrationEvents, massTransit } from "./messaging.ts";
import { mongo } from "./mongo.ts";
import { serviceStack } from "./service_stack.ts";
import { wolverineHttp } from "./wolverine.ts";

export const adapters: Adapter[] = [
  aspNet,
  abp,
  azureFunctions,
  carter,
  fastEndpoints,
  serviceStack,
  wolverineHttp,
  efCore,
  mongo,
  brokers,
  azureServiceBus,
  dapr,
  hangfire,
  httpClients,
  integrationEvents,
  massTransit,
];
