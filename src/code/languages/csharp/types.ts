// Lowers C#'s types, and the patterns that test them.
import type { Node, TypeParam } from "../../ir/nodes.ts";
import { field, type Lowerer, parts, partsOfKind, type Syntax } from "../lowerer.ts";

const TYPE_DECLARATION = /^(class|interface|struct|record)_declaration$/;

/** `Result` and `Result<T>` are two types. As in the runtime, a generic one is bound with its number of parameters. */
export function withArity(name: string, arity: number): string {
  return arity > 0 ? `${name}\`${arity}` : name;
}

export function typeParamsOf(l: Lowerer, syntax: Syntax): TypeParam[] | undefined {
  const [list] = partsOfKind(syntax, "type_parameter_list");
  if (!list) return undefined;
  const bounds = new Map(
    partsOfKind(syntax, "type_parameter_constraints_clause").map((clause) => {
      const [name, ...constraints] = parts(clause);
      return [l.text(name), constraints.map((it) => field(it, "type")).find(Boolean)];
    }),
  );
  return parts(list).map((item) => l.text(field(item, "name"))).map((name) => ({
    name,
    bound: l.optional(bounds.get(name)),
  }));
}

/** The generic types that other types of a file hold, each with its arity. */
export function nestedGenericsIn(l: Lowerer, root: Syntax): Set<string> {
  const found = new Set<string>();
  const open = [root];
  for (let holder; (holder = open.pop());) {
    for (const member of parts(holder === root ? root : field(holder, "body"))) {
      if (!TYPE_DECLARATION.test(member.type) && member.type !== "namespace_declaration") continue;
      const arity = parts(partsOfKind(member, "type_parameter_list")[0]).length;
      if (arity > 0 && TYPE_DECLARATION.test(holder.type)) found.add(withArity(l.text(field(member, "name")), arity));
      open.push(member);
    }
  }
  return found;
}

/** A generic type is an import, so that no namesake with another number of type parameters hides it. */
export function lowerGenericName(syntax: Syntax, l: Lowerer, nestedGenerics: Set<string>): Node {
  const [identifier, list] = parts(syntax);
  const [name, typeArgs] = [l.text(identifier), l.each(parts(list))];
  const isMethod = syntax.parent?.type === "invocation_expression";
  const isLocal = isMethod || nestedGenerics.has(withArity(name, typeArgs.length));
  return l.withTypeArgs(isLocal ? l.name(syntax, name) : l.import(syntax, name), typeArgs);
}

/** The type that a declaration states. With `var` it has none. */
export function declaredType(l: Lowerer, declaration: Syntax): Node | undefined {
  const type = field(declaration, "type");
  return type?.type === "implicit_type" ? undefined : l.optional(type);
}

/** Whether a value matches a pattern. Only a test of its type alone can be decided. */
export function lowerPattern(l: Lowerer, pattern: Syntax, value: Node): Node {
  if (pattern.type === "negated_pattern" && parts(pattern)[0]?.type !== "negated_pattern") {
    return l.op(pattern, "not", lowerPattern(l, parts(pattern)[0] ?? pattern.children[0]!, value));
  }
  if (pattern.type === "constant_pattern" && parts(pattern)[0]?.type === "null_literal") {
    return l.op(pattern, "equals", value, l.inner(pattern));
  }
  // The grammar cannot tell a type from a constant.
  if (pattern.type === "constant_pattern" || pattern.type === "type_pattern") {
    return l.op(pattern, "is", value, l.inner(pattern));
  }
  const [name, type] = [field(pattern, "name"), declaredType(l, pattern)];
  const subject = name ? l.matched(name, type, value) : value;
  if (pattern.type === "declaration_pattern" && type) return l.op(pattern, "is", subject, type);
  const inner = parts(pattern).filter((it) => it.startIndex !== name?.startIndex);
  return l.unknown(pattern, [subject, ...l.each(inner)]);
}
