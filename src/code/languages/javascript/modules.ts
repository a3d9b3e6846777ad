// ES modules, lowered to the `module.exports` of CommonJS.
import type { Node } from "../../ir/nodes.ts";
import { field, hasChild, type Lowerer, parts, partsOfKind, type Syntax } from "../lowerer.ts";

export function lowerImport(syntax: Syntax, l: Lowerer): Node[] {
  const [clause] = partsOfKind(syntax, "import_clause", "import_require_clause");
  const module = l.import(syntax, l.text(field(syntax, "source") ?? field(clause, "source")).slice(1, -1));
  return parts(clause).flatMap((item): Node | Node[] => {
    if (item.type === "identifier") return l.hoisted(item, l.text(item), l.member(module, "default"));
    if (item.type === "namespace_import") return l.hoisted(item, l.text(parts(item)[0]), module);
    return partsOfKind(item, "import_specifier").map((specifier) =>
      l.hoisted(
        specifier,
        l.text(field(specifier, "alias") ?? field(specifier, "name")),
        l.member(module, field(specifier, "name")),
      )
    );
  });
}

/** A namespace is an object that takes the exports of its body. It adds to an earlier declaration of its name. */
export function lowerNamespace(syntax: Syntax, l: Lowerer): Node[] {
  const name = l.text(field(syntax, "name"));
  const isMerged = statementsBefore(syntax).some((it) => l.text(field(declarationIn(it), "name")) === name);
  const body = l.scoped(syntax, [l.bind(syntax, "exports", l.name(syntax, name)), ...l.block(field(syntax, "body"))]);
  return isMerged ? [body] : [l.bind(syntax, name, l.record(syntax, [])), body];
}

function statementsBefore(syntax: Syntax): Syntax[] {
  const isWrapped = /^(export|expression)_statement$/.test(syntax.parent?.type ?? "");
  const block = isWrapped ? syntax.parent!.parent : syntax.parent;
  return parts(block).filter(({ endIndex }) => endIndex <= syntax.startIndex);
}

function declarationIn(statement: Syntax): Syntax | undefined {
  if (statement.type === "expression_statement") return parts(statement)[0];
  const declaration = field(statement, "declaration") ?? statement;
  return declaration.type === "type_alias_declaration" ? undefined : declaration;
}

export function lowerExport(syntax: Syntax, l: Lowerer): Node[] {
  const exports = l.name(syntax, "exports");
  const set = (name: string, value: Node) => l.assign(l.member(exports, name), value);
  const [source, declaration, value] = ["source", "declaration", "value"].map((name) => field(syntax, name));
  const module = source && l.import(syntax, l.text(source).slice(1, -1));
  if (value) return [set("default", l.one(value))];
  if (declaration) {
    const isDefault = hasChild(syntax, "default");
    const statements = l.statements(declaration);
    const names = statements.flatMap((node) => node.kind === "bind" && !node.name.startsWith("#") ? node.name : []);
    for (const node of statements) {
      if (node.kind === "bind" && node.value?.kind === "function") node.value.start = syntax.startIndex;
    }
    return [...statements, ...names.map((name) => set(isDefault ? "default" : name, l.name(syntax, name)))];
  }
  const [clause] = parts(syntax);
  if (clause?.type === "export_clause") {
    return parts(clause).map((item) => {
      const name = field(item, "name");
      return set(l.text(field(item, "alias") ?? name), module ? l.member(module, name) : l.name(item, l.text(name)));
    });
  }
  if (!module) return [l.assign(l.member(l.name(syntax, "module"), "exports"), l.one(clause))];
  return [
    clause?.type === "namespace_export"
      ? set(l.text(parts(clause)[0]), module)
      : { kind: "wildcard", line: syntax.line, of: module, into: exports },
  ];
}
