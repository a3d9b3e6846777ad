/** @jsx h */
/** @jsxFrag Fragment */
import { groupBy } from "../../../src/inventory/group_by.ts";
import type { Endpoint } from "../../../src/inventory/types.ts";
import { firstFew } from "../../../src/output/formats/terminal_text.ts";
import { PLACE_COLUMN, projectColumn } from "../parts/columns.ts";
import { FactLink } from "../parts/links.tsx";
import { Table } from "../parts/table.tsx";
import { AUTHENTICATION_TONES, AuthenticationTag, Doubts, Method } from "../parts/tags.tsx";
import { numberText, shortened } from "../parts/text.ts";
import { Fragment, h, useMemo } from "../preact.ts";
import { useView } from "../view.ts";

const stateOf = ({ authentication }: Endpoint) => authentication?.state ?? "";

export function Endpoints() {
  const { catalog, inventory: { endpoints }, place: { auth } } = useView();
  const byState = useMemo(() => groupBy(endpoints, stateOf), [endpoints]);
  const state = byState.has(auth) ? auth : "";
  return (
    <>
      {endpoints.some(stateOf) && <StateFilter byState={byState} state={state} />}
      <Table<Endpoint>
        label="endpoints"
        rows={state ? byState.get(state)! : endpoints}
        columns={[
          {
            title: "Method",
            text: ({ method }) => method,
            cell: ({ method }) => <Method method={method} />,
            look: "main tight",
          },
          {
            title: "Path",
            text: ({ path }) => path,
            cell: (it) => [<FactLink fact={it}>{it.path}</FactLink>, " ", <Doubts of={it} />],
            look: "code main",
          },
          {
            title: "Description",
            text: ({ description = "" }) => description,
            cell: ({ description }) => description && shortened(description, 110),
            look: "prose",
          },
          { title: "Authentication", text: stateOf, cell: (it) => <AuthenticationTag endpoint={it} />, look: "tight" },
          {
            title: "Guards",
            text: ({ guards }) => guards.join(", "),
            cell: ({ guards }) => firstFew(guards.toReversed(), 1) || undefined,
            look: "quiet",
          },
          projectColumn(catalog),
          PLACE_COLUMN,
        ]}
      />
    </>
  );
}

function StateFilter({ byState, state }: { byState: Map<string, Endpoint[]>; state: string }) {
  const { inventory, go } = useView();
  const states = Object.keys(AUTHENTICATION_TONES).filter((it) => byState.has(it));
  return (
    <div class="chips filter" role="radiogroup" aria-labelledby="filter-title">
      <small id="filter-title">Authentication</small>
      {["", ...states].map((auth) => (
        <label class="chip" key={auth}>
          <input type="radio" name="auth" checked={auth === state} onChange={() => go({ auth })} />
          {auth || "any"}
          <small
            aria-hidden="true"
            class="badge"
            data-count={numberText((auth ? byState.get(auth)! : inventory.endpoints).length)}
          />
        </label>
      ))}
    </div>
  );
}
