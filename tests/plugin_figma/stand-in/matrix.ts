import type { Rect, Transform } from "./figma-types";

export function translation(x: number, y: number): Transform {
  return [
    [1, 0, x],
    [0, 1, y],
  ];
}

export function scaling(factor: number): Transform {
  return [
    [factor, 0, 0],
    [0, factor, 0],
  ];
}

/** Clockwise on screen. */
export function rotation(degrees: number): Transform {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [
    [cos, -sin, 0],
    [sin, cos, 0],
  ];
}

export function multiply([[a, b, x], [c, d, y]]: Transform, [[e, f, u], [g, h, v]]: Transform): Transform {
  return [
    [a * e + b * g, a * f + b * h, a * u + b * v + x],
    [c * e + d * g, c * f + d * h, c * u + d * v + y],
  ];
}

export function determinant([[a, b], [c, d]]: Transform): number {
  return a * d - b * c;
}

export function invert(transform: Transform): Transform {
  const [[a, b, x], [c, d, y]] = transform;
  const by = determinant(transform);
  return [
    [d / by, -b / by, (b * y - d * x) / by],
    [-c / by, a / by, (c * x - a * y) / by],
  ];
}

export function toSvg([[a, b, x], [c, d, y]]: Transform): string {
  return `matrix(${[a, c, b, d, x, y].join(" ")})`;
}

export function boxOf([[a, b, x], [c, d, y]]: Transform, width: number, height: number): Rect {
  return {
    x: x + Math.min(0, a * width) + Math.min(0, b * height),
    y: y + Math.min(0, c * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(b * height),
    height: Math.abs(c * width) + Math.abs(d * height),
  };
}

export function around(boxes: Rect[]): Rect {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

export function grown({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlap(one: Rect, other: Rect): boolean {
  const both = around([one, other]);
  return both.width < one.width + other.width && both.height < one.height + other.height;
}
