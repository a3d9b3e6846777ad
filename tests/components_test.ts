import { deepStrictEqual, equal, match } from "node:assert";
import { components, memoryFileSystem, scan } from "../mod.ts";
import { TestFolder } from "./support/cli.ts";
import { parseValid } from "./support/schemas.ts";

const named = (name, rest = "") => `---\nname: ${name}\n${rest}\n---\nText.\n`;
const componentsOf = (files) => components(memoryFileSystem(files));

/** Each layout's files, and its components as `type name category`. */
const LAYOUTS = {
  Davila7: [{
    "cli-tool/components/agents/data/analyst.md": named("Data Analyst"),
    "cli-tool/components/agents/README.md": named("decoy"),
    "cli-tool/components/hooks/git/format.json": '{"description": "Formats"}',
    "cli-tool/components/skills/office/pdf/SKILL.md": "Text.",
    "notes/named.md": named("decoy"),
  }, ["agent Data Analyst data", "hook format git", "skill pdf office"]],
  Flat: [{
    ".claude/commands/ops/deploy.md": "Text.",
    ".claude/settings.json": '{"hooks": {"Stop": []}}',
    ".mcp.json": '{"mcpServers": {"search": {}}}',
  }, ["command deploy ops", "hook Stop", "mcp search"]],
  Plugins: [{
    ".claude-plugin/marketplace.json": '{"plugins": [{"name": "review", "source": "./plugins/one"}]}',
    "plugins/one/agents/critic.md": "Text.",
    "plugins/unlisted/agents/decoy.md": "Text.",
  }, ["agent critic review"]],
  "Plugin hooks and commands in the manifest": [{
    ".claude-plugin/plugin.json":
      '{"name": "p", "hooks": [{"Stop": []}], "commands": {"go": {"source": "./x/a.md"}, "say": {"content": "Hi."}}}',
    "x/a.md": "Text.",
  }, ["command go p", "command say p", "hook Stop"]],
  "Plugin servers": [{
    "one/.claude-plugin/plugin.json": '{"mcpServers": {"search": {}}}',
    "two/.claude-plugin/plugin.json": '{"mcpServers": "./servers.json"}',
    "two/servers.json": '{"mcpServers": {"store": {}}}',
  }, ["mcp search", "mcp store"]],
  "Agent Skills": [{ "tools/charts/SKILL.md": "Text.", "tools/charts/forms.md": named("decoy") }, ["skill charts"]],
  Rules: [{ "AGENTS.md": "Text.", ".cursor/rules/style.mdc": "---\nglobs: *.ts\n---\n" }, [
    "rule AGENTS",
    "rule style",
  ]],
  Generic: [{ "prompts/helper.md": named("helper"), "prompts/plain.md": "Text." }, ["agent helper prompts"]],
};

for (const [layout, [files, expected]] of Object.entries(LAYOUTS)) {
  Deno.test(`the ${layout} layout gives its components`, async () => {
    const found = await componentsOf(files);
    deepStrictEqual(found.map(({ type, name, category = "" }) => `${type} ${name} ${category}`.trim()), expected);
  });
}

Deno.test("several layouts give their union, in a scan too", async () => {
  const files = { ...LAYOUTS.Davila7[0], ...LAYOUTS.Flat[0], ...LAYOUTS.Generic[0] };
  const ids = (await componentsOf(files)).map(({ id }) => id);
  equal(ids.length, 6);
  deepStrictEqual((await scan(memoryFileSystem(files))).agentComponents.map(({ id }) => id), ids);
});

Deno.test("frontmatter is normalised, also where it is not valid YAML", async () => {
  const rest = "description:  Use when: a build fails \nargument-hint: [a] [b]\ntags: ci, build\n" +
    "allowed-tools: Bash(git add, git commit), Read\ndepends_on: [lint]";
  const [{ description, tags, tools, dependencies }] = await componentsOf({
    ".claude/commands/a.md": named("a", rest),
  });
  deepStrictEqual({ description, tags, tools, dependencies }, {
    description: "Use when: a build fails",
    tags: ["ci", "build"],
    tools: ["Bash(git add, git commit)", "Read"],
    dependencies: ["lint"],
  });
});

Deno.test("IDs are slugs, and a collision is resolved by category", async () => {
  using folder = new TestFolder({
    ".claude/agents/web/a.md": named("Code  Reviewer"),
    ".claude/agents/data/b.md": named("code reviewer"),
    ".claude/agents/c.md": named("Planner"),
  });
  const found = parseValid("components", (await folder.reposcan(["components", "--format", "json"])).stdout);
  deepStrictEqual(found.map(({ id }) => id), [
    "local/shop/agent/data-code-reviewer",
    "local/shop/agent/planner",
    "local/shop/agent/web-code-reviewer",
  ]);
});

Deno.test("components are searched and filtered, and show a model, an event and a matcher", async () => {
  using folder = new TestFolder({
    ".claude/agents/critic.md": "---\ndescription: Reviews changes\nmodel: opus\ntags: [Quality]\ntools: Read\n---\n",
    ".claude/commands/ship.md": "---\ntags: [git]\nallowed-tools: Bash(git push:*), Read\n---\n",
    ".claude/settings.json": '{"hooks": {"PreToolUse": [{"matcher": "Bash|Edit"}], "Stop": [{"hooks": []}]}}',
  });
  const listed = async (...flags) => (await folder.reposcan(["components", ...flags])).stdout;
  const names = async (...flags) => JSON.parse(await listed("--format", "json", ...flags)).map(({ name }) => name);
  deepStrictEqual(await names("--search", "reviewing change"), ["critic"]);
  deepStrictEqual(await names("--type", "agent", "--type", "command"), ["critic", "ship"]);
  deepStrictEqual(await names("--tag", "quality", "--tool", "read"), ["critic"]);
  deepStrictEqual(await names("--tool", "Bash"), ["ship", "PreToolUse"]);
  match(await listed(), /critic\.md {2}model opus\n[^]*on PreToolUse\(Bash\|Edit\)\n.*on Stop\n/);
  equal((await folder.reposcan(["components", "--type", "robot"])).code, 2);
});

Deno.test("--strict fails on a gap of a component, unless it is accepted", async () => {
  using folder = new TestFolder({ ".mcp.json": "{" });
  equal((await folder.reposcan(["components", "--strict"])).code, 1);
  folder.write("reposcan.yaml", 'acceptedGaps: [{ files: ".mcp.json" }]');
  const { code, stderr } = await folder.reposcan(["components", "--strict"]);
  equal(code, 0);
  match(stderr, /\.mcp\.json/);
});
