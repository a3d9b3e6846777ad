// Takes the code out of markup. Each line keeps its number.

const SCRIPT = /<script\b((?:"[^"]{0,500}"|[^>"]){0,500})>/gi;

const HANDLER =
  /(?:@|v-on:)[\w.:-]{1,60}="([^"]{1,500})"|\bon:?\w{1,40}=\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}\}){0,300}\}){1,500})\}/;

const SENDS_REQUEST = /\bfetch\(|\baxios[.(]|\$\.(?:ajax|get|post)|\bhx-(?:get|post|put|patch|delete)=/;
// https://htmx.org/docs/#ajax
const HTMX_REQUEST = /\bhx-(get|post|put|patch|delete)="([\w/{}.~@%=&?-]{1,300})"/;
/** What a template fills in, or runs, within one line. */
const TEMPLATE_TAG = /\{\{[^{}\n]{0,200}\}\}|\{%[^{}\n]{0,200}%\}|<[%?][^<>\n]{0,200}[%?]>/g;

function onlyLineEnds(text: string): string {
  return text.replace(/[^\n]+/g, "");
}

/** The `script` elements of a component or a page. */
export function scriptsIn(text: string): string {
  let [code, from] = ["", 0];
  for (const { 0: tag, 1: attributes, index } of text.matchAll(SCRIPT)) {
    const start = index + tag.length;
    if (index < from || /type="(?!module|text\/(java|type)script)/.test(attributes!)) continue;
    const end = text.indexOf("</script", start);
    if (end < 0) break;
    code += `${handlersIn(text.slice(from, start))};${text.slice(start, end)}`;
    from = end;
  }
  return code + handlersIn(text.slice(from));
}

/** The handlers in attributes that stand on one line and hold a path. Each becomes a function that nothing calls. */
function handlersIn(markup: string): string {
  return markup.replace(/[^\n]+/g, (line) => {
    const handler = HANDLER.exec(line)?.slice(1).find(Boolean);
    return handler && /\(["'`][^"'`]{0,200}\//.test(handler) ? `;() => { ${handler} };` : "";
  });
}

/** The requests of a page or of a server's template: its scripts and htmx's attributes. Empty where it has none. */
export function pageCode(text: string): string {
  if (!SENDS_REQUEST.test(text)) return "";
  const page = text.replace(TEMPLATE_TAG, (tag) => /^(\{\{|<[%?]=)/.test(tag) ? "{value}" : "");
  const scripts = scriptsIn(page).split("\n");
  return page.split("\n").map((line, index) => {
    const [, verb, path] = HTMX_REQUEST.exec(line) ?? [];
    return verb ? `${scripts[index]};fetch("${path}", { method: "${verb}" });` : scripts[index];
  }).join("\n");
}

/** An Astro component's front matter, and its scripts. */
export function astroCode(text: string): string {
  const end = text.startsWith("---") ? text.indexOf("\n---", 3) : -1;
  return end < 0 ? scriptsIn(text) : text.slice(3, end) + scriptsIn(text.slice(end));
}

/** A Razor component's `@code` block as a class. It is taken to reach the end of the file. */
export function razorCode(text: string): string {
  const block = /^@(?:code|functions)\s{0,10}\{/m.exec(text);
  if (!block) return "";
  const injected = [...text.slice(0, block.index).matchAll(/^@inject ([\w.<>]{1,200} \w{1,100})/gm)].map((it) =>
    `${it[1]};`
  );
  const rest = text.slice(block.index + block[0].length, text.lastIndexOf("}") + 1);
  return `${onlyLineEnds(text.slice(0, block.index) + block[0])}class Component { ${injected.join(" ")}${rest}`;
}
