// What the running code says about a fact at the moment when an adapter reports it: its conditions and its callers.
import type { Machine } from "../../code/evaluator/machine.ts";
import type { Frame, Root } from "../../code/evaluator/scope.ts";
import type { Needy } from "../../code/evaluator/sweep.ts";
import type { CallSite, FunctionValue, Value } from "../../code/evaluator/values.ts";
import { type Text, wordOf } from "../../code/ir/text.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { Moment } from "./collector.ts";

/** `needy` gains the functions whose facts are incomplete without their callers. */
export function momentOf(m: Machine, needy: Set<Needy>): Moment {
  const writtenCalls = () =>
    framesUpTo(m.activation.frame).flatMap(({ call, callee }) => call?.node ? [{ call, callee }] : []);
  const gives = (call: CallSite, name: string) => call.args.some(({ value }) => isName(m, value, name));
  return {
    stamp(site = m.site) {
      const { activation: { root, condition, frame }, site: current } = m;
      return {
        site,
        condition,
        run: root,
        isLive: () => !root.isDropped,
        needCallers: () => (root.swept ? sweptAbove(root) : [site]).forEach((it) => needy.add(it)),
        callers: () => [...framesUpTo(frame).flatMap(({ call }) => call?.node ? siteOf(call) : []), current],
      };
    },
    handingDown(path) {
      const calls = writtenCalls();
      // A loop's callback has no name, and is no wrapper.
      const handsDown = ({ name, args }: CallSite) => name && args.some(({ value }) => carriesEnd(m, value, path));
      const outside = calls.findLastIndex(({ call }) => !handsDown(call));
      const wrappers = calls.slice(outside + 1);
      // A wrapper may have further callers, in which no trigger matches.
      for (const { callee } of wrappers) needy.add(callee);
      return wrappers.map(({ call }) => siteOf(call));
    },
    callers(name) {
      const calls = writtenCalls().map(({ call }) => call);
      const first = calls.findIndex((call) => name === undefined || gives(call, name));
      const others = calls.splice(0, first < 0 ? calls.length : first);
      const naming = first < 0 && name !== undefined ? heirAtWork(m) : calls.map(siteOf);
      return { naming, others: others.map(siteOf) };
    },
    ownerFile: () => m.activation.root.file === "." ? m.site.file : m.activation.root.file,
    passedAlong(name) {
      for (const { call, callee } of framesUpTo(m.activation.frame)) if (call && gives(call, name)) needy.add(callee);
    },
  };
}

/** The outermost first. */
function framesUpTo(frame: Frame | undefined): Frame[] {
  return frame ? [...framesUpTo(frame.caller), frame] : [];
}

function sweptAbove(root: Root | undefined): FunctionValue[] {
  return root ? [...root.swept ? [root.swept] : [], ...sweptAbove(root.parent)] : [];
}

/** Where an inherited method runs with no caller, it is the subclass that gives it its names. */
function heirAtWork(m: Machine): Evidence[] {
  const { self, owner } = sweptAbove(m.activation.root).at(-1) ?? {};
  const type = self?.kind === "object" ? self.type : undefined;
  return type && owner && type !== owner ? [{ file: type.scope.file.path, line: type.node.line }] : [];
}

function siteOf({ scope, line }: CallSite): Evidence {
  return { file: scope.file.path, line };
}

/** Whether a value is the name, an object of a class with that name, or an object that has one of those as a field. */
function isName(m: Machine, value: Value, name: string, isField = false): boolean {
  const known = m.peek(value);
  if (known.kind === "text") return wordOf(known.text) === name;
  if (known.kind !== "object") return false;
  return known.type?.node.name === name ||
    (!isField && [...known.fields.values()].some((field) => isName(m, field, name, true)));
}

/** Whether a value is the end of a path, or an object of options that has it. */
function carriesEnd(m: Machine, value: Value, path: Text): boolean {
  const known = m.peek(value);
  const candidates = known.kind === "object" && known.written ? [...known.fields.values()] : [known];
  return candidates.some((it) => isEndOf(path, m.peek(it)));
}

function isEndOf(path: Text, value: Value): boolean {
  const spelled = (text: Text) => text.map((part) => typeof part === "string" ? part : "?").join("");
  const end = value.kind === "text" ? spelled(value.text) : "";
  return /[^?]/.test(end) && spelled(path).endsWith(end);
}
