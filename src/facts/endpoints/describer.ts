// Works out what an endpoint takes, returns and requires, while the code of its language is at hand.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Check, Contract, Input, Target } from "../../code/adapter/contract.ts";
import type { Endpoint, Parameter, Schema } from "../../inventory/types.ts";
import { type Judge, labelOf } from "../authentication/judge.ts";
import type { SchemaTable } from "../schemas/schema_table.ts";
import { bodiesOf, withSchema } from "./contracts.ts";

type Description = Pick<Endpoint, "guards" | "parameters" | "request" | "responses" | "authentication">;

export class Describer {
  constructor(
    private readonly cx: Context,
    private readonly judge: Judge,
    /** Absent in a quick scan. */
    private readonly table: SchemaTable | undefined,
    /** Lets a failure cost only the part that it happens in. */
    private readonly guarded: <T>(target: Pick<Target, "handler">, work: () => T) => T | undefined,
  ) {}

  parametersOf(contract: Contract, target: Target): Input[] {
    return (contract.parameters && this.guarded(target, () => contract.parameters!(this.cx, target))) ?? [];
  }

  describe(contract: Contract, target: Target, inputs: Input[], isWayKnown: boolean): Description {
    const { cx, table, guarded } = this;
    const plain = ({ toSchema: _, ...parameter }: Input): Parameter => parameter;
    const checks = (): Check[] => contract.checks?.(cx, target) ?? [];
    return {
      guards: [...new Set(target.guards.map(labelOf))].filter(Boolean),
      parameters: (table && guarded(target, () => inputs.map((it) => withSchema(it, cx, table)))) ?? inputs.map(plain),
      ...table && guarded(target, () => bodiesOf(contract, target, cx, table)),
      authentication: guarded(target, () => this.judge.authenticationOf(target, checks(), isWayKnown)),
    };
  }

  payloadOf(
    payload: ((cx: Context) => Schema | undefined) | undefined,
    handler: Target["handler"],
  ): Schema | undefined {
    const { table } = this;
    return table && payload && this.guarded({ handler }, () => table.finish(payload(this.cx)));
  }
}
