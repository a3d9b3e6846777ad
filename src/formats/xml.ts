import { parseXml as parse, XmlElement as Element, XmlError, XmlText } from "npm:@rgrove/parse-xml@5.0.0";
import { withoutQuotedInput } from "../inventory/credentials.ts";
import { FormatError, withinDepth } from "./data.ts";
import { type LineFinder, lineFinder } from "./lines.ts";

/** An element of an XML file, named without its namespace prefix. No accessor fails on a missing element. */
export class XmlElement {
  /** What a missing child gives. */
  static readonly NONE: XmlElement = new XmlElement("", 1, {}, [], undefined);

  constructor(
    readonly name: string,
    readonly line: number,
    readonly attributes: Readonly<Record<string, string>>,
    /** All child elements, in the file's order. */
    readonly elements: XmlElement[],
    /** The element's own text, trimmed; undefined when there is none. */
    readonly text: string | undefined,
  ) {}

  get exists(): boolean {
    return this !== XmlElement.NONE;
  }

  attribute(name: string): string | undefined {
    return Object.hasOwn(this.attributes, name) ? this.attributes[name] : undefined;
  }

  /** The first element at a path of names below this one. */
  child(...path: string[]): XmlElement {
    return this.children(...path)[0] ?? XmlElement.NONE;
  }

  /** Every element at a path of names below this one. */
  children(...path: string[]): XmlElement[] {
    return path.reduce<XmlElement[]>(
      (parents, name) => parents.flatMap((parent) => parent.elements.filter((element) => element.name === name)),
      [this],
    );
  }

  /** Every element of a name, at any depth below this one. */
  descendants(name: string, found: XmlElement[] = []): XmlElement[] {
    for (const element of this.elements) {
      if (element.name === name) found.push(element);
      element.descendants(name, found);
    }
    return found;
  }
}

/** Parses an XML file and gives its root element. Entities of a DOCTYPE are never expanded or fetched. */
export function parseXml(text: string): XmlElement {
  // Build tools accept white space before the declaration, which the standard does not.
  const source = text.replace(/^\s+<\?xml[^>]*>/, (declaration) => declaration.replace(/[^\n]/g, " "));
  try {
    return withinDepth(() => {
      const { root } = parse(source, { ignoreUndefinedEntities: true, includeOffsets: true });
      return toElement(root!, lineFinder(source));
    });
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw new FormatError(`Invalid XML: ${withoutQuotedInput(error.message.split(/ \(line|\n/, 1)[0]!)}`, error.line);
  }
}

function toElement({ name, start, attributes, children }: Element, lineAt: LineFinder): XmlElement {
  const elements = children.filter((child) => child instanceof Element).map((child) => toElement(child, lineAt));
  const text = children.filter((child) => child instanceof XmlText).map((child) => child.text).join("").trim();
  return new XmlElement(name.slice(name.indexOf(":") + 1), lineAt(start), attributes, elements, text || undefined);
}
