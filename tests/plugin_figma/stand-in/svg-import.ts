/** Figma's SVG import: a frame with one vector for each path. resvg first reduces the document to groups and paths. */

import { Resvg } from "@resvg/resvg-js";

import type { Paint, Rect, Transform } from "./figma-types";
import { determinant, multiply, scaling, toSvg, translation } from "./matrix";
import { solid, type Spec } from "./node";

const NO_FONTS = { font: { loadSystemFonts: false } };

export function importSvg(svg: string): Spec {
  const parsed = new Resvg(svg, NO_FONTS);
  const plain = parsed.toString().replace(/<defs>.*<\/defs>/s, "");
  const [left = 0, top = 0, viewWidth = parsed.width] = numbersIn(attribute(plain, "viewBox"));
  const transforms = [multiply(scaling(parsed.width / viewWidth), translation(-left, -top))];
  const children: Spec[] = [];
  for (const [tag] of plain.matchAll(/<g\b[^>]*[^/]>|<g>|<\/g>|<path\b[^>]*>/g)) {
    const transform = multiply(transforms.at(-1) ?? scaling(1), transformOf(tag));
    if (tag === "</g>") transforms.pop();
    else if (tag.startsWith("<g")) transforms.push(transform);
    else children.push(vectorOf(tag, transform));
  }
  const { width, height } = parsed;
  return { type: "FRAME", name: "Frame", width, height, fills: [solid("#ffffff")], clipsContent: true, children };
}

function vectorOf(tag: string, transform: Transform): Spec {
  const d = attribute(tag, "d") ?? "";
  const alone = `<svg xmlns="http://www.w3.org/2000/svg"><path transform="${toSvg(transform)}" d="${d}"/></svg>`;
  const bounds: Rect | undefined = new Resvg(alone, NO_FONTS).getBBox();
  const { x, y, width, height } = bounds ?? { x: 0, y: 0, width: 0, height: 0 };
  return {
    type: "VECTOR",
    name: "Vector",
    relativeTransform: translation(x, y),
    width,
    height,
    outline: { d, transform: multiply(translation(-x, -y), transform) },
    fills: paintsOf(attribute(tag, "fill") ?? "#000000"),
    strokes: paintsOf(attribute(tag, "stroke") ?? "none"),
    strokeAlign: "CENTER",
    strokeWeight: Number(attribute(tag, "stroke-width") ?? 1) * Math.sqrt(Math.abs(determinant(transform))),
  };
}

function transformOf(tag: string): Transform {
  const [a = 1, c = 0, b = 0, d = 1, x = 0, y = 0] = numbersIn(attribute(tag, "transform"));
  return [
    [a, b, x],
    [c, d, y],
  ];
}

function paintsOf(colour: string): Paint[] {
  return colour.startsWith("#") ? [solid(colour)] : [];
}

function attribute(markup: string, name: string): string | undefined {
  return new RegExp(` ${name}="([^"]*)"`).exec(markup)?.[1];
}

function numbersIn(text = ""): number[] {
  return (text.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
}
