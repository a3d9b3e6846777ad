// The library of the npm package.
export { openFolder } from "../hosts/node_host.ts";
export * from "./exports.ts";
