import { type Adapter, rule } from "../../code/adapter/adapter.ts";

export const nodeCron: Adapter = {
  name: "node-cron and cron",
  docs: "https://nodecron.com/",
  finds: ["schedules"],
  packages: /^(node-cron|cron|node-schedule|croner)$/,
  triggers: /\.schedule(?:Job)?\(|\bnew Cron(?:Job)?\(/,
  rules: [
    rule(
      /^(node-cron|cron|node-schedule|croner)\./,
      "schedule scheduleJob CronJob Cron",
      (call, cx) =>
        cx.schedule(
          call.at("cronTime", 0).texts,
          call.at(1).declaration?.name || call.caller?.qualifiedName,
          call.site,
        ),
    ),
  ],
};
