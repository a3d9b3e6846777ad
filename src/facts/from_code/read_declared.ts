// The facts that symbols give without the evaluator.
import type { Symbols } from "../../code/symbols/symbols.ts";
import { isCode } from "../../folder/tree/roles.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { internalGap } from "../../inventory/gaps.ts";
import { serviceUseFinder } from "../endpoints/grpc_uses.ts";
import { settingsVariables } from "../environment/pydantic_settings.ts";
import { readsVariablesAsTool, variablesInCode } from "../environment/variables_in_code.ts";
import type { CodeInput } from "./read_language.ts";

/** Runs a reader over some files. An error in one is a gap, and costs only that file. */
export type EachFile = <T>(files: string[], read: (file: string) => T[]) => T[];

export function guardedFiles(tree: Tree): EachFile {
  return (files, read) =>
    files.flatMap((file) => {
      try {
        return read(file);
      } catch (error) {
        tree.gap(internalGap(error, { file }));
        return [];
      }
    });
}

/** Adds the environment variables and the uses of gRPC services in one language's code. */
export function readDeclared(s: Symbols, { tree, services, findings }: CodeInput): void {
  const eachFile = guardedFiles(tree);
  const code = s.sources.files.filter((path) => isCode(tree.file(path)!));
  const tools = s.sources.files.filter((path) => readsVariablesAsTool(tree, tree.file(path)!));
  for (const read of variablesInCode(s, [...code, ...tools], eachFile)) findings.variables.push(read);
  for (const read of settingsVariables(s, code, eachFile)) findings.variables.push(read);
  if (services.size === 0) return;
  for (const use of eachFile(code, serviceUseFinder(s, code, services))) findings.serviceUses.push(use);
}
