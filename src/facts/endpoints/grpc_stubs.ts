// The services of generated code. A repository whose proto files are kept in another has only this.
import type { Tree } from "../../folder/tree/tree.ts";
import { lineFinder } from "../../formats/lines.ts";
import type { Rpc } from "./protobuf.ts";

const STUB_FILE = /(_grpc\.pb\.go|_pb2_grpc\.py|_grpc_pb\.js|\.connect\.go)$/;
/** The path of an RPC on the wire, which each of these generators spells out. */
const WIRE_PATH = /["']\/(?:[\w.]{1,200}\.)?(\w{1,100})\/(\w{1,100})["']/g;

/** Their messages are not known. */
export function rpcsInStubs(tree: Tree): Rpc[] {
  const stubs = tree.files.filter(({ path, role }) =>
    (role === "generated" || role === "source") && STUB_FILE.test(path)
  );
  return stubs.flatMap(({ path: file }) => {
    const text = tree.text(file, { quietly: true }) ?? "";
    const lineAt = lineFinder(text);
    const firsts = new Map([...text.matchAll(WIRE_PATH)].reverse().map((match) => [match[0], match]));
    return [...firsts.values()].sort((a, b) => a.index - b.index).map(({ 1: service, 2: name, index }): Rpc => ({
      service: service!,
      name: name!,
      request: "",
      response: "",
      takesStream: false,
      givesStream: false,
      routes: [],
      at: { file, line: lineAt(index) },
    }));
  });
}
