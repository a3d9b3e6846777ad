import type { Adapter } from "../../code/adapter/adapter.ts";
import { aspNet, carter } from "./aspnet.ts";
import { azureFunctions } from "./azure_functions.ts";
import { httpClients } from "./clients.ts";
import { efCore } from "./ef_core/mod.ts";
import { fastEndpoints } from "./fast_endpoints.ts";
import { hangfire } from "./hangfire.ts";
import { brokers, integrationEvents, massTransit } from "./messaging.ts";

export const adapters: Adapter[] = [
  aspNet,
  azureFunctions,
  carter,
  fastEndpoints,
  efCore,
  brokers,
  hangfire,
  httpClients,
  integrationEvents,
  massTransit,
];
