import type { Evidence, Inventory } from "./types.ts";

/** Fields that say where a fact stands, not what it is. */
const POSITIONS = new Set(["evidence", "handlerAt", "x-source", "unfollowed"]);

/** `sha256:` and the digest of a text. */
export async function sha256(text: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  return `sha256:${Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** A hash of the facts alone. It leaves out positions, file counts, the source, and names that come from the clone's folder. */
export function contentHashOf(inventory: Omit<Inventory, "contentHash">): Promise<string> {
  return sha256(factsText(inventory));
}

/** The text that `contentHashOf` hashes. */
export function factsText(inventory: Omit<Inventory, "contentHash">): string {
  const { name: _name, source: _source, files: _files, gaps: _gaps, ends: _ends, notes: _notes, ...facts } = inventory;
  return JSON.stringify({
    ...facts,
    languages: inventory.languages.map(({ name }) => name).sort(),
    projects: inventory.projects.map((project) => project.path === "." ? { ...project, name: "" } : project),
    agentComponents: inventory.agentComponents.map((component) => ({ ...component, id: "" })),
  }, (key, value) => isPosition(key, value) ? undefined : value);
}

/** A schema may have a property of such a name, whose value is neither a list nor a place. */
function isPosition(key: string, value: unknown): boolean {
  return POSITIONS.has(key) && (Array.isArray(value) || (value as Evidence | undefined)?.line !== undefined);
}
