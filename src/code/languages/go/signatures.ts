// https://go.dev/ref/spec#Function_types
import { type FunctionNode, lastName, type Node, type Param, type TypeParam } from "../../ir/nodes.ts";
import { field, type Lowerer, parts, type Syntax } from "../lowerer.ts";

function lowerParameters(l: Lowerer, list: Syntax | undefined): Param[] {
  return parts(list).flatMap((item) => {
    const declared = {
      type: l.of(item, "type"),
      rest: item.type.startsWith("variadic") ? "positional" as const : undefined,
    };
    const names = item.childrenForFieldName("name").filter(({ isNamed }) => isNamed).map((name) => l.text(name));
    return (names.length > 0 ? names : [l.temporary()]).map((name) => l.param(item, name, declared));
  });
}

export function typeParamsOf(l: Lowerer, declaration: Syntax): TypeParam[] | undefined {
  const list = field(declaration, "type_parameters");
  return list && lowerParameters(l, list).map(({ name, type }) => ({ name, bound: type }));
}

/** A method names the type parameters of its type anew, as in `func (p *Page[T]) First() T`. */
function typeParamsOfReceiver({ type }: Param): TypeParam[] | undefined {
  return type?.kind === "name" ? type.typeArgs?.map((it) => ({ name: lastName(it) })) : undefined;
}

function resultsOf(l: Lowerer, signature: Syntax): Param[] {
  const result = field(signature, "result");
  if (!result || result.type === "parameter_list") return lowerParameters(l, result);
  return [l.param(result, l.temporary(), { type: l.one(result) })];
}

function typeOfResults(l: Lowerer, at: Syntax, results: Param[]): Node | undefined {
  return results.length > 1 ? l.type(at, "tuple", results.map(({ type }) => type!)) : results[0]?.type;
}

export function lowerFunctionType(syntax: Syntax, l: Lowerer): Node {
  const params = lowerParameters(l, field(syntax, "parameters")).map(({ type }) => type!);
  const result = typeOfResults(l, syntax, resultsOf(l, syntax)) ?? l.type(syntax, "tuple", []);
  return l.type(syntax, "function", [...params, result]);
}

export function lowerFunction(syntax: Syntax, l: Lowerer): FunctionNode {
  const [body, results] = [field(syntax, "body"), resultsOf(l, syntax)];
  const named = results.filter(({ name }) => !name.startsWith("#"));
  const values = named.map(({ name }) => l.name(syntax, name));
  const isBareReturn = (node: Node) => named.length > 0 && node.kind === "return" && !node.value;
  const [receiver] = lowerParameters(l, field(syntax, "receiver"));
  return l.function(syntax, {
    params: lowerParameters(l, field(syntax, "parameters")),
    receiver,
    typeParams: receiver ? typeParamsOfReceiver(receiver) : typeParamsOf(l, syntax),
    type: typeOfResults(l, syntax, results),
    body: body && (() => [
      ...named.map(({ name, type }) => l.bind(syntax, name, l.literal(syntax, null), { type })),
      ...l.block(body).filter((node) => !isBareReturn(node)),
      ...named.length > 0 ? [l.return(syntax, values.length === 1 ? values[0] : l.list(syntax, values))] : [],
    ]),
  });
}
