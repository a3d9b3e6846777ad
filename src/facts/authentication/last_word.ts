import { CATEGORY } from "../../inventory/categories.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Endpoint, Technology } from "../../inventory/types.ts";

/**
 * Gives each endpoint a state. A project that has a library for authentication, and no endpoint that was seen to use
 * it, most likely protects them in a way that was missed.
 */
export function settleAuthentication(endpoints: Endpoint[], technologies: Technology[]): void {
  for (const [project, own] of groupBy(endpoints, (it) => it.project)) {
    const library = technologies.find((it) => it.project === project && it.category === CATEGORY.authentication);
    const isUnexplained = library && !own.some(({ authentication }) => authentication?.state === "required");
    for (const endpoint of own) {
      const { state, by } = endpoint.authentication ??= { state: "unknown", by: [] };
      if (isUnexplained && state === "none" && by.length === 0) {
        endpoint.authentication = { state: "unknown", by: [library.name] };
      }
    }
  }
}
