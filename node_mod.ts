// The library of the npm package.
export { openFolder } from "./src/hosts/node_host.ts";
export * from "./src/api/exports.ts";
export * from "./web/exports.ts";
