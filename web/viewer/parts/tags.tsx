/** @jsx h */
/** @jsxFrag Fragment */
import type { Endpoint, Fact } from "../../../src/inventory/types.ts";
import { DOUBTS } from "../../../src/output/formats/explanations.ts";
import { Fragment, h } from "../preact.ts";

export function Method({ method }: { method: string }) {
  return <span class="method" data-method={method}>{method}</span>;
}

export function Route({ method, path }: { method: string; path: string }) {
  return (
    <>
      <Method method={method} /> <code>{path}</code>
    </>
  );
}

export function Doubts({ of: { uncertain = [] } }: { of: Pick<Fact, "uncertain"> }) {
  return <>{uncertain.map((doubt) => <span class="tag amber" title={DOUBTS[doubt]}>{doubt}</span>)}</>;
}

export const AUTHENTICATION_TONES = { required: "green", optional: "blue", none: "amber", unknown: "plain" };

export function AuthenticationTag({ endpoint: { authentication } }: { endpoint: Endpoint }) {
  if (!authentication) return null;
  return <span class={`tag ${AUTHENTICATION_TONES[authentication.state]}`}>{authentication.state}</span>;
}

export function Tags({ names }: { names: string[] }) {
  return <span class="tags">{names.map((name) => <span class="tag">{name}</span>)}</span>;
}
