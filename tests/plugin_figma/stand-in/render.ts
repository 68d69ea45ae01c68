/** Draws the nodes as they are now. */

import { Resvg } from "@resvg/resvg-js";

import type { Document } from "./document";
import type { Paint, Rect } from "./figma-types";
import { LINE_HEIGHT_EM, linesOf } from "./layout";
import { determinant, overlap, toSvg } from "./matrix";
import type { Node } from "./node";

const ANCHORS = { LEFT: ["start", 0], JUSTIFIED: ["start", 0], CENTER: ["middle", 0.5], RIGHT: ["end", 1] } as const;
const BASELINE_EM = 0.96;

export function renderSvg(document: Document, node: Node, area: Rect, scale = 1): string {
  const { x, y, width, height } = area;
  const [across, down] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" ` +
    `viewBox="0 0 ${across / scale} ${down / scale}"><g transform="translate(${-x} ${-y})">` +
    `${draw(document, node, area)}</g></svg>`
  );
}

export function renderPng(document: Document, node: Node, area: Rect, scale: number): Uint8Array {
  const svg = renderSvg(document, node, area, scale);
  return new Uint8Array(new Resvg(svg, { font: { loadSystemFonts: svg.includes("<text") } }).render().asPng());
}

function draw(document: Document, node: Node, area: Rect): string {
  // resvg aborts the process on a clipped or translucent group that lies far outside the picture.
  const isIsolated = node.clipsContent || node.opacity < 1;
  if (!node.visible || (isIsolated && !overlap(document.bounds(node), area))) return "";
  const transform = `transform="${toSvg(document.absoluteTransform(node))}"`;
  const figure = node.fills.length || node.strokes.length ? `<g ${transform}>${figureOf(node)}</g>` : "";
  const children = document.childrenOf(node).map((child) => draw(document, child, area));
  let inside = children.join("");
  if (node.clipsContent) {
    const id = `clip${node.id.replace(/\W/g, "-")}`;
    const clip = `<rect ${transform} width="${node.width}" height="${node.height}" rx="${radiusOf(node)}"/>`;
    inside = `<clipPath id="${id}">${clip}</clipPath><g clip-path="url(#${id})">${inside}</g>`;
  }
  return node.opacity < 1 ? `<g opacity="${node.opacity}">${figure}${inside}</g>` : figure + inside;
}

function figureOf(node: Node): string {
  const { width, height, outline } = node;
  if (outline) {
    const paint = paintOf(node, Math.sqrt(Math.abs(determinant(outline.transform))));
    const round = 'stroke-linecap="round" stroke-linejoin="round"';
    return `<path transform="${toSvg(outline.transform)}" d="${outline.d}" ${paint} ${round}/>`;
  }
  switch (node.type) {
    case "TEXT":
      return lettering(node);
    case "LINE":
      return `<path d="M0 ${-node.strokeWeight / 2}h${width}" ${paintOf(node)}/>`;
    case "ELLIPSE":
      return `<rect width="${width}" height="${height}" rx="${width / 2}" ry="${height / 2}" ${paintOf(node)}/>`;
    default:
      return `<rect width="${width}" height="${height}" rx="${radiusOf(node)}" ${paintOf(node)}/>`;
  }
}

function lettering(text: Node): string {
  const [anchor, share] = ANCHORS[text.textAlignHorizontal];
  const weight = text.fonts[0].style.includes("Bold") ? "bold" : "normal";
  const font = `font-family="Inter, DejaVu Sans, Arial" font-size="${text.fontSize}" font-weight="${weight}"`;
  const lines = linesOf(text).map((line, row) => {
    const place = `x="${share * text.width}" y="${(row * LINE_HEIGHT_EM + BASELINE_EM) * text.fontSize}"`;
    const escaped = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<text ${place} text-anchor="${anchor}" ${font} fill="${colourOf(text.fills)}">${escaped}</text>`;
  });
  return lines.join("");
}

function radiusOf({ cornerRadius, width, height }: Node): number {
  return Math.min(cornerRadius, width / 2, height / 2);
}

function paintOf(node: Node, scale = 1): string {
  const dashes = node.dashPattern.length ? ` stroke-dasharray="${node.dashPattern.join(" ")}"` : "";
  const stroke = `stroke="${colourOf(node.strokes)}" stroke-width="${node.strokeWeight / scale}"${dashes}`;
  return `fill="${colourOf(node.fills)}" ${stroke}`;
}

function colourOf(paints: Paint[]): string {
  const paint = paints.filter((each) => each.type === "SOLID").findLast((each) => each.visible !== false);
  if (!paint) return "none";
  const { r, g, b } = paint.color;
  return `rgba(${[r, g, b].map((channel) => Math.round(255 * channel)).join()},${paint.opacity ?? 1})`;
}
