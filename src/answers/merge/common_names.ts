import { splitWords } from "../words.ts";

/** Words that unrelated systems all use for their services, packages, queues and events. */
const COMMON_WORDS = new Set(
  `admin all api app application apps backend base broadcast cache change changed channel cli client close closed common
  components config connect connected connection core create created data database db dead default delete deleted demo dev
  disconnect disconnected dlq docs done error errors event events example exchange front frontend gateway hello helpers high
  home host http index internal job jobs join leave letter lib library local log logger logging logs low main message messages
  models my new nginx node notification notifications open ping pong project proxy public queue ready request response root sdk
  server service services shared site src start status stop task tasks test tests tools topic types ui update updated util utils
  web webapp website worker world www`.split(/\s+/),
);

/** Whether a name has no word that tells one system from another. */
export function isCommonName(name: string): boolean {
  return splitWords(name).every((word) => word.length < 2 || COMMON_WORDS.has(word));
}
