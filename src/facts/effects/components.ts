import type { Vertex } from "./graph.ts";

/** The strongly connected components, each after all that it calls. Tarjan's method, with a stack of its own. */
export function componentsOf(vertices: Vertex[]): Vertex[][] {
  const components: Vertex[][] = [];
  const order = new Map<Vertex, number>();
  const unplaced: Vertex[] = [];
  const path: { vertex: Vertex; next: number; low: number; height: number }[] = [];
  const enter = (vertex: Vertex) => {
    path.push({ vertex, next: 0, low: order.size, height: unplaced.length });
    order.set(vertex, order.size);
    unplaced.push(vertex);
  };
  for (const start of vertices) {
    if (!order.has(start)) enter(start);
    for (let top; (top = path.at(-1));) {
      const callee = top.vertex.edges[top.next++]?.to;
      if (callee && order.has(callee)) top.low = Math.min(top.low, order.get(callee)!);
      else if (callee) enter(callee);
      else {
        path.pop();
        if (top.low < order.get(top.vertex)!) path.at(-1)!.low = Math.min(path.at(-1)!.low, top.low);
        else {
          components.push(unplaced.splice(top.height));
          for (const placed of components.at(-1)!) order.set(placed, Infinity);
        }
      }
    }
  }
  return components;
}
