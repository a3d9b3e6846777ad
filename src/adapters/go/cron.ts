import { type Adapter, rule } from "../../code/adapter/adapter.ts";

export const cron: Adapter = {
  name: "robfig/cron",
  docs: "https://pkg.go.dev/github.com/robfig/cron/v3",
  finds: ["schedules"],
  packages: /robfig\/cron/,
  triggers: /\.(?:AddFunc|AddJob)\(/,
  rules: [
    rule(
      /robfig/,
      "AddFunc AddJob",
      (call, cx) => cx.schedule(call.at(0).texts, call.at(1).declaration?.name || call.at(1).name, call.site),
    ),
  ],
};
