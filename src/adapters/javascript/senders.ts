import { type Clients, VERBS } from "../../code/adapter/clients.ts";

const LIKE_FETCH = { address: "0", method: "1.method" };
const WITH_OPTIONS = { address: "0.url 0", method: "0.method 1.method" };

export const clients: Clients = {
  configures: /\b(?:defaults\.(baseURL)|OpenAPI\.(BASE)) ?=[^=]/g,
  called: [
    {
      name: "fetch, EventSource, WebSocket and sendBeacon",
      docs: "https://developer.mozilla.org/docs/Web/API/Window/fetch",
      mention: /\bfetch\(|\bnew (?:Request|EventSource|WebSocket)\(|sendBeacon\(/,
      origin:
        /^((window|globalThis|self|undici|navigator)\.)?(fetch|Request|EventSource|WebSocket|sendBeacon)$|^((node|cross|isomorphic)-(un)?fetch|ws|eventsource|expo\/fetch)\b/,
      isLiteral: true,
      senders: [
        { names: "fetch Request", ...LIKE_FETCH },
        { names: "EventSource", address: "0" },
        { names: "WebSocket", address: "0", method: "WS" },
        { names: "sendBeacon", address: "0", method: "POST" },
      ],
    },
    {
      name: "XMLHttpRequest",
      docs: "https://developer.mozilla.org/docs/Web/API/XMLHttpRequest/open",
      mention: /XMLHttpRequest\b/,
      origin: /XMLHttpRequest/,
      isLiteral: true,
      senders: [{ names: "open", address: "1", method: "0" }],
    },
    {
      name: "Axios",
      docs: "https://axios-http.com/docs/api_intro",
      mention: /[aA]xios/,
      origin: /^(window\.)?(axios|redaxios|@nestjs\/axios|@nextcloud\/axios)\b(?!.*\.(interceptors|headers|data)\b)/,
      bases: "baseURL",
      senders: [
        { names: `${VERBS} postForm putForm patchForm`, address: "0" },
        { names: "axios request ()", ...WITH_OPTIONS, base: "0.baseURL 1.baseURL" },
      ],
    },
    {
      name: "Ky, Got and SuperAgent",
      docs: "https://github.com/sindresorhus/ky#api",
      mention: /["'](?:ky|got|superagent|needle)["']/,
      origin: /^(ky|got|superagent|needle)\b(?!.*\.headers\b)/,
      bases: "prefixUrl prefix baseUrl",
      senders: [{ names: `${VERBS} del`, address: "0" }, { names: "ky got ()", ...WITH_OPTIONS }],
    },
    {
      name: "ofetch and Nuxt's useFetch",
      docs: "https://nuxt.com/docs/api/composables/use-fetch",
      mention: /\$fetch|ofetch|use(?:Lazy)?Fetch/,
      origin: /^(ofetch|\$fetch|use(Lazy)?Fetch|(#app|#imports|nuxt\/app|@vueuse\/core)\.(use\w*|create)Fetch)\b/,
      bases: "baseURL baseUrl",
      isLiteral: true,
      senders: [{
        names: "$fetch ofetch useFetch useLazyFetch raw ()",
        address: "0",
        method: "1.method chain",
        base: "1.baseURL",
      }],
    },
    {
      name: "Angular's HttpClient",
      docs: "https://angular.dev/api/common/http/HttpClient",
      mention: /@angular\/(?:common\/)?http/,
      origin: /^@angular\/(common\/)?http\.(HttpClient|Http|HttpRequest|httpResource)\b/,
      senders: [
        { names: `${VERBS} jsonp`, address: "0" },
        { names: "request HttpRequest", address: "1", method: "0" },
        { names: "httpResource", ...WITH_OPTIONS },
      ],
    },
    {
      name: "jQuery and AngularJS",
      docs: "https://api.jquery.com/jQuery.ajax/",
      mention: /(?:\$|jQuery)\.(?:ajax|get|post)|\$http\b/,
      origin: /^(\$|jQuery|jquery|\$http)(\.\w+)?$/,
      senders: [
        { names: `${VERBS} getJSON`, address: "0.url 0" },
        { names: "ajax $http", address: "0.url 0", method: "0.method 0.type 1.method 1.type" },
      ],
    },
    {
      name: "SWR",
      docs: "https://swr.vercel.app/docs/arguments",
      mention: /useSWR/,
      takesKeys: true,
      senders: [{ names: "useSWR useSWRV useSWRImmutable useSWRInfinite", address: "0.url 0", method: "GET" }, {
        names: "useSWRMutation",
        address: "0",
        method: "ANY",
      }],
    },
    {
      name: "TanStack Query's default query function",
      docs: "https://tanstack.com/query/latest/docs/framework/react/guides/default-query-function",
      mention: /queryKey: \[["'`]\//,
      takesKeys: true,
      senders: [{ names: "useQuery useSuspenseQuery", address: "0.queryKey", method: "GET" }],
    },
    {
      name: "RTK Query",
      docs: "https://redux-toolkit.js.org/rtk-query/api/createApi",
      mention: /\b(?:createApi|injectEndpoints)\b/,
      origin: /^(build|builder|b)\./,
      senders: [{ names: "query mutation infiniteQuery", address: "0.query.url 0.query", method: "0.query.method" }],
    },
    {
      name: "openapi-fetch and openapi-react-query",
      docs: "https://openapi-ts.dev/openapi-fetch/api",
      mention: /openapi-(?:fetch|react-query)|\$api\.use/,
      origin: /^openapi-(fetch|react-query)\b/,
      bases: "baseUrl",
      senders: [
        { names: VERBS.toUpperCase(), address: "0" },
        { names: "useQuery useSuspenseQuery useInfiniteQuery useMutation queryOptions", address: "1", method: "0" },
      ],
    },
    {
      name: "Wretch",
      docs: "https://github.com/elbywan/wretch#usage",
      mention: /["']wretch["']/,
      origin: /^wretch\b/,
      bases: "wretch url",
      senders: [{ names: "url wretch", address: "0", method: "chain!" }],
    },
    {
      name: "Inertia",
      docs: "https://inertiajs.com/manual-visits",
      mention: /@inertiajs\//,
      origin: /^@inertiajs\/\w+\.(router|useForm|Inertia)\b/,
      isLiteral: true,
      senders: [{ names: "get post put patch delete", address: "0" }, { names: "visit", ...LIKE_FETCH }],
    },
  ],
};
