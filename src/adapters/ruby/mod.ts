import type { Adapter } from "../../code/adapter/adapter.ts";
import { activeRecord } from "./active_record.ts";
import { grape } from "./grape.ts";
import { graphqlRuby } from "./graphql.ts";
import { hanami } from "./hanami.ts";
import { rails } from "./rails.ts";
import { roda } from "./roda.ts";
import { sinatra } from "./sinatra.ts";

export const adapters: Adapter[] = [activeRecord, grape, graphqlRuby, hanami, rails, roda, sinatra];
