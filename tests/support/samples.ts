import { readdirSync } from "node:fs";
import { FIXTURES, readFixture } from "./fixtures.ts";
import { DEPENDENCIES, WORKSPACES } from "./manifests.ts";

const inFolders = (trees) =>
  Object.fromEntries(trees.flatMap((files, n) => Object.entries(files).map(([path, text]) => [`p${n}/${path}`, text])));

/** Trees that between them hold every format that is read, by name. */
export const SAMPLES = {
  ...Object.fromEntries(readdirSync(FIXTURES).sort().map((name) => [name, readFixture(name)])),
  manifests: inFolders(DEPENDENCIES.map(([files]) => files)),
  workspaces: inFolders(WORKSPACES),
  agents: {
    ".claude/agents/a.md": "---\nname: critic\ndescription: Use when: asked\ntools:\n  - Read\n  - Edit\n---\nText.\n",
    ".claude/commands/b.md": '---\nargument-hint: [a] [b]\ntags: "x, y"\nallowed-tools: Bash(a, b), Read\n---\n',
    ".mcp.json": '{\n  "mcpServers": {\n    "search": {}\n  }\n}\n',
    "package.json": "{}\n",
    "CODEOWNERS": "* @team\n",
    ".env.example": "PORT=80\nDATABASE_URL=postgres://db/shop\n",
    "Dockerfile": "FROM node:20\nRUN a \\\n  b\nEXPOSE 80\n",
    "Makefile": "test:\n\tnpm test\n",
    "reposcan.yaml": "exclude:\n  - old\n",
    "old/package.json": "{}\n",
  },
};
