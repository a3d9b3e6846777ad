import type { Size } from "./measure.ts";

const STROKE = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
const TEXT = ["fill", "font-family", "font-size", "font-weight", "text-anchor"];
const STYLED: Record<string, string[]> = { rect: STROKE, path: STROKE, text: TEXT };
const ONLY_ON_THE_PAGE = ["class", "role", "tabindex", "aria-label", "aria-hidden", "aria-pressed"];

/** A whole diagram as an SVG file. Its styles are attributes, which every drawing program reads. */
export function pictureOf(svg: SVGSVGElement, { width, height }: Size): string {
  const create = (name: string, attributes: Record<string, string | number>) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    return element;
  };
  const canvas = svg.querySelector(".canvas")!;
  const copy = canvas.cloneNode(true) as Element;
  const originals = canvas.querySelectorAll("*");
  for (const [index, element] of copy.querySelectorAll("*").entries()) {
    const style = getComputedStyle(originals[index]!);
    if (element.classList.contains("reach")) element.remove();
    for (const name of STYLED[element.tagName] ?? []) element.setAttribute(name, style.getPropertyValue(name));
    for (const name of ONLY_ON_THE_PAGE) element.removeAttribute(name);
  }
  const picture = create("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  picture.append(create("rect", { width, height, fill: getComputedStyle(svg).backgroundColor }), ...copy.children);
  return `${new XMLSerializer().serializeToString(picture)}\n`;
}
