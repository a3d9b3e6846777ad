export function readAgentComponents(..._: unknown[]) { return Promise.resolve([]) }
