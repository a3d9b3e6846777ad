/** @jsx h */
/** @jsxFrag Fragment */
import type { Authentication, Call, Endpoint, Parameter, Reply } from "../../../src/inventory/types.ts";
import { FactRow } from "../parts/links.tsx";
import { Section } from "../parts/list.tsx";
import { Properties } from "../parts/properties.tsx";
import { AuthenticationTag } from "../parts/tags.tsx";
import { Fragment, h } from "../preact.ts";
import { useView } from "../view.ts";
import { Causes, Effects } from "./effects.tsx";
import { type Field, SchemaTree } from "./schema_tree.tsx";

const REASONS: Record<Authentication["state"], string> = {
  required: "by",
  optional: "by",
  none: "opted out by",
  unknown: "not understood:",
};

export function EndpointFacts({ endpoint }: { endpoint: Endpoint }) {
  const { trails, whole } = useView().catalog;
  const { description, handler, guards, authentication, base, body, parameters, request, responses = [] } = endpoint;
  const bodies: Field[] = request
    ? [{ name: "body", schema: request.schema, isRequired: request.required, note: request.mediaType }]
    : [];
  return (
    <>
      {description && <p>{description}</p>}
      <Properties
        of={{
          Authentication: authentication && (
            <>
              <AuthenticationTag endpoint={endpoint} />
              {authentication.by.length > 0 &&
                [` ${REASONS[authentication.state]} `, <code>{authentication.by.join(", ")}</code>]}
            </>
          ),
          Handler: handler && <code>{handler}</code>,
          Guards: guards.length > 0 && <code>{guards.join(", ")}</code>,
          Body: !request && body && <code>{body}</code>,
          "Further prefix": base && <code>{base}</code>,
          Deprecated: endpoint.deprecated && "yes",
        }}
      />
      <div class="trees">
        <Section title="Parameters" items={parameters.map(parameterField)}>{(it) => <SchemaTree field={it} />}</Section>
        <Section title="Request" items={bodies}>{(it) => <SchemaTree field={it} startsOpen />}</Section>
        <Section title="Responses" items={responses} none={whole.schemas && "None could be worked out."}>
          {(it) => <SchemaTree field={replyField(it)} startsOpen={it === responses[0]} />}
        </Section>
      </div>
      <Effects actor={endpoint} />
      <Section title="Callers" items={trails.callersOf(endpoint)} none={whole.calls && "None was found in the scan."}>
        {(call) => <FactRow fact={call} />}
      </Section>
    </>
  );
}

function parameterField({ name, in: place, type = "", required, schema }: Parameter): Field {
  return { name, schema: schema ?? {}, written: schema ? undefined : type, isRequired: required, note: `in ${place}` };
}

function replyField({ status, mediaType, schema }: Reply): Field {
  const heading = <span class={`tag ${status < 400 ? "green" : "red"}`}>{status}</span>;
  const written = schema ? undefined : mediaType ? "unknown" : "no body";
  return { name: `response ${status}`, heading, schema: schema ?? {}, written, note: mediaType };
}

export function CallFacts({ call }: { call: Call }) {
  const endpoints = useView().catalog.trails.answersTo(call);
  return (
    <>
      <Properties of={{ Host: call.host && <code>{call.host}</code> }} />
      <Section title="Answered by" items={endpoints} none="No endpoint in the scan matches it.">
        {(it) => <FactRow fact={it} />}
      </Section>
      <Causes title="Sent while handling" target={call} kind="calls" />
    </>
  );
}
