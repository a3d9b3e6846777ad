// The text that chooses where to look for sites. It is the same for every library, and only has to be cheap and wide.
import type { LanguageId } from "../ir/language.ts";

const VERB = "(?:[gG]et|[pP]ost|[pP]ut|[pP]atch|[dD]elete|GET|POST|PUT|PATCH|DELETE)";
const MESSAGE_CALL = String
  .raw`\.(?:[pP]ublish|[sS]ubscribe|basic_publish|sendToQueue|[pP]roduce)\(["'][\w.:/-]{2,80}["'],`;
/** A name that holds a path, as `USERS`, `usersPath` or `Routes.Users`. */
const NAMED_PATH = String.raw`[\w$.:>-]{0,60}(?:[A-Z]{3}|[pP]ath|[rR]oute|[pP]refix|[pP]attern)[\w.]{0,40}`;
/** A verb beside a path, in any call or row. */
const VERB_AND_PATH = String
  .raw`(?:GET|POST|PUT|PATCH|DELETE|Method(?:Get|Post|Put|Patch|Delete))["'\]]{0,2}, ?(?:["'\`]/|\$route)`;
const JS_HANDLER = String.raw`(?:async |function\b|\(?\w{0,20}(?:[,:][^()]{0,200})?\)? ?=>)`;
const JS_CALL = String.raw`\.(?:get|post|put|patch|delete|del|all)\(\s{0,40}`;
const JS_PATH = String.raw`(?:["'\`]/[^"'\`\n]{0,200}["'\`]|${NAMED_PATH}),\s{0,40}`;

const FILTERS: Record<LanguageId, string[]> = {
  javascript: [
    // A call that stands alone or in a chain. A client's is awaited, returned or assigned.
    String.raw`${JS_CALL}(?<=^[ \t]{0,40}[\w$.()]{0,60}\.\w{3,6}\(\s{0,40})${JS_PATH}[\w[(]`,
    JS_CALL + JS_PATH + JS_HANDLER,
    String.raw`\.(?:use|route|mount)\(\s{0,40}["'\`]/`,
    String.raw`@(?:Get|Post|Put|Patch|Delete|All|Entity|Table|(?:Event|Message)Pattern|SubscribeMessage)\(`,
    String.raw`\bhandler\b(?<=\bmethod:(?:[^{}]|\{\w{1,40}[?*]?\}){0,300})`,
    String.raw`^export (?:async )?(?:function|const) (?:GET|POST|PUT|PATCH|DELETE|loader|action|handlers?)\b`,
    String.raw`\bdefineEventHandler\(|\b(?:Deno|Bun)\.serve\(|\bnew WebSocket\.?Server\(`,
    String.raw`\.(?:query|mutation)\((?<=[pP]rocedure\s{0,40}\.\w{1,9}\()|[pP]rocedure\s{0,40}\.input\(`,
    MESSAGE_CALL,
  ],
  python: [
    String
      .raw`^[ \t]{0,40}@(?:[\w.]{1,60}\.)?(?:get|post|put|patch|delete|route|api_route|websocket)\((?![\w\s]{0,40}["']\w)`,
    String.raw`\.add_(?:url_rule|(?:api_)?route|resource|get|post|put|patch|delete|view)\(`,
    String.raw`(?<![.\w])(?:re_path|path|url|Route)\(\s{0,40}r?["'][^"'\n]{0,200}["'],`,
    String.raw`outer\.register\(|\.(?:include_router|register_blueprint|mount)\(`,
    String.raw`\b__tablename__\b|\.(?:Model|Document)\):`,
    MESSAGE_CALL,
  ],
  go: [
    String.raw`\.(?:${VERB}|Any|All)\(\s{0,40}(?:"/[^"\n]{0,200}"|${NAMED_PATH}),\s{0,40}(?!nil\b)\w`,
    String.raw`\.(?:Handle|Method)(?:Func)?\(\s{0,40}(?:"(?:[A-Z]{3,7}[ "]|/)|${NAMED_PATH},|http\.Method)|\.Mount\("/`,
    String.raw`\belse if [^{\n]{0,200}\.URL\.Path\b`,
    MESSAGE_CALL,
  ],
  jvm: [
    // Kotlin's `@get:` only says where an annotation goes.
    String.raw`@(?:get:)?(?:${VERB}(?:Mapping|Exchange)?|RequestMapping|Route|Entity|Table|Incoming|Outgoing)\b(?!:)`,
    String.raw`@(?:Kafka|Rabbit|Jms|Sqs|Stream|Pulsar|Nats|RocketMQMessage)Listener\b`,
    String.raw`\b${VERB}(?:<[\w.]{1,80}>)?\(\s{0,40}(?:"/|${NAMED_PATH}(?:, [\w.]{1,60}::|\) \{))`,
    String.raw`^[ \t]{0,60}${VERB}(?: \{|\([\w.]{1,60}::|\("[^"\n]{0,200}"\) \{)`,
    MESSAGE_CALL,
  ],
  csharp: [
    String.raw`\.Map(?:Get|Post|Put|Patch|Delete|Methods)\(|[[ ](?:Http${VERB}|HttpTrigger)\b|\[(?:Route|Table)\(`,
    String.raw`^[ \t]{0,40}${VERB}\("`,
    MESSAGE_CALL,
  ],
  rust: [
    String.raw`\b(?:GET|POST|PUT|PATCH|DELETE) {1,9}"/|"/[^"\n]{0,200}", &?Method::`,
    String.raw`\.(?:route|at|nest)\(\s{0,40}[&"\w]|#\[(?:\w{1,20}::)?(?:${VERB}|route|path)\(`,
    MESSAGE_CALL,
  ],
  ruby: [
    String.raw`^[ \t]{0,40}(?:\w{1,40}\.)?(?:get|post|put|patch|delete|match)(?:[ (]["':A-Z]| do\b)`,
    String.raw`\b(?:get|post|put|patch|delete)[ (][^,\n]{1,200}, to: `,
    String.raw`^[ \t]{0,40}resources? :|< (?:ApplicationRecord|ActiveRecord::Base|Sequel::Model)\b`,
    MESSAGE_CALL,
  ],
  php: [
    String
      .raw`(?:->|::)(?:get|post|put|patch|delete|any)\(\s{0,40}(?:["']/[^"'\n]{0,200}["']|${NAMED_PATH}),\s{0,40}(?!\[\s{0,40}["'\]])`,
    String.raw`(?:Route::|\$router->)(?:get|post|put|patch|delete|any|match|(?:api)?[rR]esource)\(`,
    String.raw`(?:#\[|@)(?:\w{1,20}\\)?(?:Route|Get|Post|Put|Patch|Delete|Entity)\b|\bextends Model\b`,
  ],
};

/** A global pattern that matches at or inside most sites of a language. */
export function filterFor(language: LanguageId): RegExp {
  return new RegExp([...FILTERS[language], VERB_AND_PATH].join("|"), "gm");
}
