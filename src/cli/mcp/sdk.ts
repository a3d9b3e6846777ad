export {
  type JSONRPCMessage,
  McpServer,
  parseJSONRPCMessage,
  type Transport,
} from "npm:@modelcontextprotocol/server@2.6.0";
export { serveStdio } from "npm:@modelcontextprotocol/server@2.6.0/stdio";
