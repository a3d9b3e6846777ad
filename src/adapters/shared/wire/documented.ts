// Joins what annotations for an API document say of a handler's answers with what its code shows.
import type { Reply } from "../../../inventory/types.ts";
import { hasShape } from "./wire.ts";

export function isSuccess({ status }: Pick<Reply, "status">): boolean {
  return status >= 200 && status < 300;
}

/**
 * A documented status keeps its own schema. One without takes that of the code: of the same status, or for a success of
 * any. Where a success is documented, the code's plain 200 is no further one.
 */
export function withDocumented(documented: Reply[], inCode: Reply[]): Reply[] {
  const completed = documented.flatMap((reply) => {
    if (hasShape(reply.schema) || reply.status === 204) return reply;
    const same = inCode.filter(({ status }) => status === reply.status);
    const others = same.length === 0 && isSuccess(reply) ? inCode.filter(({ status }) => status === 200) : same;
    const bodies = others.filter(({ mediaType }) => mediaType);
    return bodies.length > 0
      ? bodies.map((it) => ({ ...it, status: reply.status, mediaType: reply.mediaType ?? it.mediaType }))
      : reply;
  });
  const covered = new Set([...documented.map(({ status }) => status), ...documented.some(isSuccess) ? [200] : []]);
  return [...completed, ...inCode.filter(({ status }) => !covered.has(status))];
}
