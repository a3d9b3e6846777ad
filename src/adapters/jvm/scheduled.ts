import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import { withPlaceholders } from "../shared/handlers.ts";

function addSchedule(method: Declaration, scheduled: Annotation, cx: Context): void {
  const interval = scheduled.at("fixedRate", "fixedDelay", "fixedRateString", "fixedDelayString", "every");
  const unit = interval.kind === "text" ? "" : ` ${scheduled.at("timeUnit").name.toLowerCase() || "ms"}`;
  const texts = interval.exists ? interval.texts.map((text) => ["every ", ...text, unit]) : scheduled.at("cron").texts;
  cx.schedule(texts.map(withPlaceholders), method.qualifiedName, scheduled.site);
}

export const scheduled: Adapter = {
  name: "@Scheduled of Spring, Quarkus and Micronaut",
  docs: "https://docs.spring.io/spring-framework/reference/integration/scheduling.html",
  finds: ["schedules"],
  scan(program, cx) {
    for (const method of program.functionsAnnotated("Scheduled")) {
      for (const it of method.annotated("Scheduled")) addSchedule(method, it, cx);
    }
  },
};
