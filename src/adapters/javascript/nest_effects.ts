// A guard of Passport runs the strategy of its name. https://docs.nestjs.com/recipes/passport#named-strategies
import type { Effects } from "../../code/adapter/effects.ts";

export const nestEffects: Effects = {
  starts({ guards, self }, outcome) {
    if (!self) return;
    const names = guards.flatMap((guard) =>
      /^AuthGuard\(/.test(guard)
        ? guard.match(/(?<=")[\w-]{1,60}(?=")/g) ?? []
        : self.objectsOf(guard)[0]?.baseWords ?? []
    );
    for (const name of names) {
      // Without a name of its own, a strategy has that of its library, which its class is usually called after.
      const stem = `${name.replaceAll("-", "")}strategy`.toLowerCase();
      const all = self.objectsOf("PassportStrategy");
      const strategy = all.find(({ baseWords }) => baseWords.includes(name)) ??
        all.find(({ typeName }) => typeName.toLowerCase() === stem);
      if (strategy?.declares("validate")) outcome.runs(strategy.send("validate"));
    }
  },
};
