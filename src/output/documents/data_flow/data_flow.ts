// The Data Flow section: the central flows step by step, then how all parts meet.
import type { Node } from "../../../answers/impact/system_graph.ts";
import { preferInside } from "../../../folder/paths.ts";
import { codeSpan, fencedBlock, joinBlocks } from "../../../formats/markdown.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Effect, Endpoint, Inventory } from "../../../inventory/types.ts";
import { counted } from "../../formats/terminal_text.ts";
import { ContractWords, fileOfEvent, handlerFiles } from "../contract_words.ts";
import { flowSentences, subjectOf } from "../flows.ts";
import { codeList, inWords, section } from "../prose.ts";
import { subjectName } from "../subject.ts";
import { centralFlows } from "./central_flows.ts";
import { type Actor, type Flow, type Step, stepsFrom, targetsOf } from "./flow.ts";
import { sequenceDiagram, verbOf } from "./sequence_diagram.ts";

const KINDS: Effect["kind"][] = ["reads", "writes", "emits", "calls"];
const MAX_TARGETS = 6;
const MAX_SENDERS = 3;
const OPENING = "These flows are the most central. A step lists what its code can do, on any branch and in any order.";

/** `wasWritten` says whether the document's last version had a heading, so that its flows stay. */
export function dataFlowText(inventory: Inventory, wasWritten: (heading: string) => boolean): string {
  const flows = centralFlows(inventory, (flow) => wasWritten(headingOf(flow, inventory)));
  const connections = numbered(flowSentences(inventory));
  if (flows.length === 0) return connections;
  const nameOf = (project: string) => project === "." ? subjectName(inventory) : project;
  return joinBlocks([
    OPENING,
    ...flows.flatMap((flow) => [
      headingOf(flow, inventory),
      numbered(sentencesOf(flow, inventory)),
      flow.omitted > 0 && `Left out: ${counted(flow.omitted, "further receiver")}. \`reposcan impact\` follows all.`,
      fencedBlock(sequenceDiagram(flow, nameOf), "mermaid"),
    ]),
    connections && section("### All connections", connections),
  ]);
}

function numbered(sentences: string[]): string {
  return sentences.map((sentence, index) => `${index + 1}. ${sentence}`).join("\n");
}

function headingOf({ first: { actor } }: Flow, inventory: Inventory): string {
  const noun = { endpoint: "Request", event: "Event", schedule: "Job" }[actor.kind];
  return `### ${noun} ${codeSpan(actor.name)}${
    actor.project === "." ? "" : ` in ${subjectOf(inventory, actor.project)}`
  }`;
}

function sentencesOf(flow: Flow, inventory: Inventory): string[] {
  const { actor } = flow.first;
  const words = new ContractWords(inventory);
  const handlerFileOf = handlerFiles(inventory.endpoints);
  const answer = actor.kind === "endpoint" && words.returns(actor.fact);
  return [
    [startOf(flow, inventory), ...actor.kind === "endpoint" ? termsOf(actor.fact, words) : []].join(" "),
    ...stepsFrom(flow.first).map((step) => `${arrivalOf(step, inventory, handlerFileOf)} ${workOf(step.actor)}`),
    ...answer ? [`${subjectOf(inventory, actor.project)} answers ${answer}.`] : [],
  ];
}

function startOf({ first: { actor }, senders }: Flow, inventory: Inventory): string {
  if (actor.kind === "schedule") return `The clock starts it: ${codeSpan(actor.fact.expression)}.`;
  const name = codeSpan(actor.name);
  if (senders.length === 0) {
    return actor.kind === "event"
      ? `${name} arrives from a sender that the scan did not see.`
      : `A client sends ${name}.`;
  }
  const certain = senders.filter(({ fact }) => !fact.uncertain);
  const projects = [...groupBy(certain.length > 0 ? certain : senders, ({ project }) => project)]
    .map(([project, own]) => `${subjectOf(inventory, project)} (${codeList(own.map(fileOf).sort(), 1)})`);
  const verb = certain.length === 0 ? "may send" : projects.length > 1 ? "send" : "sends";
  return `${inWords(projects, MAX_SENDERS)} ${verb} ${name}.`;
}

function termsOf(endpoint: Endpoint, words: ContractWords): string[] {
  const takes = words.takes(endpoint);
  return [
    `Authentication: ${words.authentication(endpoint)}.`,
    ...takes ? [`Input: ${takes}.`] : [],
    ...endpoint.uncertain ? [`The endpoint is not certain (${endpoint.uncertain.join(", ")}).`] : [],
  ];
}

function arrivalOf(
  { actor, isCertain, cause }: Step,
  inventory: Inventory,
  handlerFileOf: (endpoint: Endpoint) => string,
): string {
  const verb = actor.kind === "event" ? "consume" : actor.kind === "schedule" ? "run" : "handle";
  const what = cause ? codeSpan(actor.name) : "it";
  const subject = subjectOf(inventory, actor.project);
  const file = actor.kind === "endpoint" ? handlerFileOf(actor.fact) : fileOf(actor);
  return `${subject} ${isCertain ? `${verb}s` : `may ${verb}`} ${what} in ${codeSpan(file)}.`;
}

function workOf(actor: Actor): string {
  const { effects, unfollowed } = actor.fact;
  if (!effects) return "What that code does is not known.";
  const clauses = [true, false].flatMap((areCertain) =>
    KINDS.flatMap((kind) => {
      const targets = targetsOf(actor, kind, areCertain);
      return targets.length > 0 ? `${verbOf(kind, areCertain)} ${codeList(targets, MAX_TARGETS)}` : [];
    })
  );
  if (clauses.length === 0) {
    return unfollowed ? "Its calls were not all followed." : "No table, event or request was found in that code.";
  }
  return `It ${clauses.join("; it ")}.${unfollowed ? " It may do more, in calls that were not followed." : ""}`;
}

function fileOf(node: Node): string {
  return node.kind === "event" ? fileOfEvent(node.fact) : preferInside(node.fact.evidence, node.project).file;
}
