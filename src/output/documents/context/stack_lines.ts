import { counted, printable } from "../../formats/terminal_text.ts";
import type { ProjectContext, Service, TechStack } from "./types.ts";

/** Each part of the stack in words; undefined where nothing was found. */
export function stackLines(
  { frontend, backend, database, services = [], additional }: TechStack,
): [label: string, text: string | undefined][] {
  const join = (...words: (string | null | false)[]) => words.filter(Boolean).join(" ") || undefined;
  const others = [...new Set(backend.others.map(({ framework }) => framework))].filter((it) =>
    it && it !== backend.framework
  );
  const elsewhere = (isUsed: (service: Service) => unknown) =>
    services.some(isUsed) ? "not in this back end, but in other projects" : undefined;
  const language = backend.framework?.startsWith(`${backend.language} `) ? null : backend.language;
  return [
    [
      "Frontend",
      frontend.framework
        ? join(frontend.framework, frontend.version, frontend.language && `+ ${frontend.language}`)
        : undefined,
    ],
    [
      "Backend",
      join(language, backend.framework, backend.version, others.length > 0 && `(also ${others.join(", ")})`),
    ],
    [
      "Database",
      join(database.engine, database.version, database.others.length > 0 && `(also ${database.others.join(", ")})`) ??
        elsewhere(({ stores }) => stores.length > 0),
    ],
    ["Authentication", join(backend.auth) ?? elsewhere(({ auth }) => auth)],
    ...additional.map((
      { name, purpose },
    ): [string, string | undefined] => ["Added", join(name, purpose && `(${purpose})`)]),
  ];
}

/** The block that a user is asked to confirm. */
export function detectedArchitecture({ tech_stack, file_structure: { backend, frontend } }: ProjectContext): string {
  const counts = [
    ...frontend.components > 0 ? [counted(frontend.components, "UI component")] : [],
    counted(backend.app.routes, "API route"),
    counted(backend.app.models, "database model"),
    counted(backend.tests.unit + backend.tests.integration + backend.tests.e2e, "test file"),
  ];
  return [
    "DETECTED ARCHITECTURE:\n",
    ...stackLines(tech_stack).map(([label, text]) => `${`${label}:`.padEnd(16)}${printable(text ?? "none found")}`),
    "\nFile Summary:",
    ...counts.map((count) => `  • ${count}`),
    "",
  ].join("\n");
}
