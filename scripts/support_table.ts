// deno task support: writes docs/support.md from the list of adapters.
import { LANGUAGES } from "../src/adapters/language_list.ts";

const INTRODUCTION = `# Supported libraries

\`deno task support\` writes this page from the list of adapters. A server framework that is detected and is not here gives a
gap of the kind \`unsupported\`.

Beside these, readers of their own cover GraphQL schemas, gRPC, SQL schemas and migrations, Prisma, Diesel and Liquibase.
[Accuracy](accuracy.md) says how much of this has been measured.

| Language | Library | Gives |
| --- | --- | --- |`;

/** The text of the page. */
export async function supportTable(): Promise<string> {
  const rows = await Promise.all(LANGUAGES.map(async ({ names, load, loadClients }) => {
    const [, { adapters }] = await load();
    const { called, declared = [] } = (await loadClients()).clients;
    const clients = [...called, ...declared].map((client) => ({ ...client, finds: ["calls"] }));
    return [...adapters, ...clients].filter(({ finds }) => finds.length > 0)
      .map(({ name, docs, finds }) => `| ${names.join(", ")} | [${name}](${docs}) | ${finds.join(", ")} |`);
  }));
  return `${[INTRODUCTION, ...rows.flat()].join("\n")}\n`;
}

if (import.meta.main) Deno.writeTextFileSync(new URL("../docs/support.md", import.meta.url), await supportTable());
