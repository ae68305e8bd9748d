/** Points, curves and SVG path data. */
import { easeCubicInOut } from 'd3-ease';

export type Point = readonly [x: number, y: number];
export type Curve = readonly [from: Point, pull1: Point, pull2: Point, to: Point];

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, value));

export const mix = (from: number, to: number, t: number): number => from + (to - from) * t;

export const between = (from: Point, to: Point, t: number): Point => [
  mix(from[0], to[0], t),
  mix(from[1], to[1], t),
];

export const shifted = ([x, y]: Point, dx: number, dy: number): Point => [x + dx, y + dy];

export const wrapped = (value: number, size: number): number => ((value % size) + size) % size;

/** Eased progress, from 0 to 1, of the part of a transition that lasts from `start` to `end`. */
export function phase(t: number, start: number, end: number): number {
  return easeCubicInOut(clamp((t - start) / (end - start), 0, 1));
}

/** Rises from 0 to 1 and falls back between `start` and `end`. */
export function pulse(t: number, start: number, end: number): number {
  const progress = (t - start) / (end - start);
  return progress > 0 && progress < 1 ? Math.sin(Math.PI * progress) : 0;
}

/** Tenths of a unit are finer than a screen shows, and keep paths short. */
export const rounded = (value: number): number => Math.round(value * 10) / 10;

const pair = ([x, y]: Point): string => `${rounded(x)} ${rounded(y)}`;

export function polyline(points: readonly Point[]): string {
  return `M${points.map(pair).join('L')}`;
}

export function polygon(points: readonly Point[]): string {
  return `${polyline(points)}Z`;
}

export function rectangle(x: number, y: number, width: number, height: number, radius = 0): string {
  const r = rounded(Math.min(radius, width / 2, height / 2));
  const [w, h] = [rounded(width - 2 * r), rounded(height - 2 * r)];
  if (r <= 0) return `M${pair([x, y])}h${w}v${h}h${-w}Z`;
  const corner = (dx: number, dy: number): string => `a${r} ${r} 0 0 1 ${dx} ${dy}`;
  return `M${pair([x + r, y])}h${w}${corner(r, r)}v${h}${corner(-r, r)}h${-w}${corner(-r, -r)}v${-h}${corner(r, -r)}Z`;
}

export function centredRectangle([x, y]: Point, width: number, height: number, radius = 0): string {
  return rectangle(x - width / 2, y - height / 2, width, height, radius);
}

export function circle([x, y]: Point, radius: number): string {
  const r = rounded(radius);
  return `M${pair([x - r, y])}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0Z`;
}

export function curvePath([from, ...rest]: Curve): string {
  return `M${pair(from)}C${rest.map(pair).join(' ')}`;
}

export function straight(from: Point, to: Point): Curve {
  return [from, between(from, to, 1 / 3), between(from, to, 2 / 3), to];
}

/** Leaves and arrives vertically. */
export function verticalLink(from: Point, to: Point): Curve {
  const middle = (from[1] + to[1]) / 2;
  return [from, [from[0], middle], [to[0], middle], to];
}

/** The curve from its start up to parameter t. */
export function curveUpTo([a, b, c, d]: Curve, t: number): Curve {
  const [ab, bc, cd] = [between(a, b, t), between(b, c, t), between(c, d, t)];
  const abc = between(ab, bc, t);
  return [a, ab, abc, between(abc, between(bc, cd, t), t)];
}

export function pointOn(curve: Curve, t: number): Point {
  return curveUpTo(curve, t)[3];
}
