// Adds to the call graph what the handlers of one language reach. Symbols answer all questions; no code is evaluated.
import { mediators } from "../../adapters/shared/mediator_effects.ts";
import { sqlDrivers } from "../../adapters/shared/sql_effects.ts";
import { plainStores } from "../../adapters/shared/store_effects.ts";
import { among, type Effects } from "../../code/adapter/effects.ts";
import { childrenOf, lastName, type Node } from "../../code/ir/nodes.ts";
import { type Block, blockOf } from "../../code/symbols/block.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { internalGap } from "../../inventory/gaps.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { dieselModels } from "../data/diesel.ts";
import { prismaModels } from "../data/prisma.ts";
import type { Findings } from "../findings.ts";
import { startsIn } from "./actors.ts";
import { Agenda } from "./agenda.ts";
import { BodyReader } from "./bodies.ts";
import { implementationsOf } from "./callees.ts";
import { Catalog } from "./catalog.ts";
import { Frames } from "./frames.ts";
import { type CallGraph, keyOfStart, type Start, type Vertex } from "./graph.ts";
import { type Frame, NOTHING, type Reading } from "./held.ts";
import { SqlFiles } from "./sql_files.ts";
import { type Handler, HandlerFinder } from "./starts.ts";
import { StepReader } from "./steps.ts";
import { termFor, TermView } from "./term.ts";

const VERB = /^(GET|POST|PUT|PATCH|DELETE)$/;

interface EffectsInput {
  tree: Tree;
  map: ProjectMap;
  findings: Findings;
}

export function readEffects(s: Symbols, libraries: Effects[], { tree, map, findings }: EffectsInput): void {
  const isOwn = ({ handlerAt, site }: Start) => s.sources.has((handlerAt ?? site)?.file ?? "");
  const starts = new Map(startsIn(findings).filter(isOwn).map((it) => [keyOfStart(it), it]));
  if (starts.size === 0) return;
  const entities = [
    ...[...findings.entities, ...dieselModels(tree, map)].filter(({ evidence }) => s.sources.has(evidence[0]!.file)),
    ...prismaModels(tree, map),
  ];
  const r: Reading = {
    s,
    libraries: [...new Set(libraries), mediators, sqlDrivers, plainStores],
    models: new Catalog(s, entities),
    isStore: among(libraries.map(({ stores = "" }) => stores).join(" ")),
    frames: new Frames(s),
    sqlFiles: new SqlFiles(tree),
    values: new Map(),
    declared: new Map(),
    takers: new Map(),
    depth: 0,
  };
  new GraphBuilder(r, findings.graph, tree).build(starts);
}

class GraphBuilder {
  readonly #agenda: Agenda;

  constructor(private readonly r: Reading, private readonly graph: CallGraph, private readonly tree: Tree) {
    this.#agenda = new Agenda(graph, (frame) => this.#read(frame), (file, work) => this.#guarded(file, work));
  }

  build(starts: Map<string, Start>): void {
    const finder = new HandlerFinder(this.r);
    for (const [key, start] of starts) {
      this.#guarded((start.handlerAt ?? start.site)!.file, () => {
        const handler = finder.find(start);
        const vertex = handler && this.#start(handler, start);
        if (vertex) this.graph.starts.set(key, vertex);
      });
    }
    const found = [...starts.keys()].flatMap((key) => this.graph.starts.get(key) ?? []);
    this.#agenda.work(found);
  }

  #read(frame: Frame): void {
    const vertex = frame.vertex!;
    new BodyReader(this.r, frame, vertex, new StepReader(this.r, vertex, this.#agenda)).read();
    frame.values = undefined;
    this.r.declared.clear();
  }

  /** Lets code that defeats the scanner cost only its own effects. */
  #guarded(file: string, work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.tree.gap({ ...internalGap(error, { file }), affects: [] });
      return false;
    }
  }

  /** A vertex for what the framework does, which calls the handler. Undefined where nothing is known of that. */
  #start({ code, self, name, place }: Handler, { verb = "", guards = [] }: Start): Vertex | undefined {
    const { r } = this;
    const vertex = this.graph.add(place.block.file);
    const steps = new StepReader(r, vertex, this.#agenda);
    const object = termFor(r, self ?? NOTHING, place);
    const ownVerb = VERB.test(verb) ? verb : undefined;
    const bodies = code.flatMap((it) => implementationsOf(r, it).sure).filter(({ symbol }) =>
      !("params" in symbol.node) || symbol.node.body
    );
    const frames = bodies.map((it) => r.frames.of(it, undefined, ownVerb));
    for (const frame of frames) vertex.edges.push({ to: this.#agenda.vertexOf(frame) });
    if (frames.length === 0) steps.chain(object.send(name));
    if (vertex.edges.length + vertex.touches.length === 0) return undefined;
    const parameters = frames.filter(({ symbol }) => symbol.block.file === vertex.file).flatMap((it) =>
      this.#parametersOf(it, steps)
    );
    const handling = { self: self && object, name, verb, guards, parameters };
    steps.ask(object, (library) => library.starts?.(handling, steps));
    return vertex;
  }

  /** The parameters of a handler. The functions that provide them run before it. */
  #parametersOf(frame: Frame, steps: StepReader): TermView[] {
    const { symbol } = frame;
    if (symbol.kind !== "function") return [];
    const block = blockOf(symbol);
    return symbol.node.params.map(({ name, line, value, type }) => {
      for (const provider of [value, type].flatMap((it) => it ? providersIn(this.r.s, it, symbol.block) : [])) {
        const term = termFor(this.r, new TermView(this.r, provider).held, { node: symbol.node, block });
        if (term.held.code) steps.chain(term.send(""));
      }
      return new TermView(this.r, { node: { kind: "name", name, line }, block, frame });
    });
  }
}

/** The functions in `Depends(f)`, also behind an alias of a type. */
function providersIn(s: Symbols, node: Node, block: Block, depth = 0): { node: Node; block: Block }[] {
  if (!s.language.runsDecorators || depth > 3) return [];
  if (node.kind === "call") {
    return /^(Depends|Security|Provide)$/.test(lastName(node))
      ? childrenOf(node).slice(1, 2).map((it) => ({ node: it, block }))
      : [];
  }
  const typeArgs = "typeArgs" in node && node.typeArgs;
  if (typeArgs) return typeArgs.flatMap((it) => providersIn(s, it, block, depth + 1));
  const alias = resolve(s, node, block);
  return alias?.kind === "variable" && alias.node.value ? providersIn(s, alias.node.value, alias.block, depth + 1) : [];
}
