// Measures of a drawing, taken from its geometry alone.

import { median } from "../measure.mjs";

/** @typedef {import("./engines.mjs").Drawing} Drawing */
/** @typedef {import("./engines.mjs").Point} Point */
/** @typedef {[Point, Point]} Piece */

/** @type {(points: Point[]) => Piece[]} */
const pieces = (points) => points.slice(1).map((point, n) => [/** @type {Point} */ (points[n]), point]);

/** @type {(piece: Piece, point: Point) => boolean} */
const isLeft = ([a, b], c) => (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);

/** @type {(one: Piece[], other: Piece[]) => boolean} */
const meet = (one, other) =>
  one.some((a) => other.some((b) => isLeft(a, b[0]) !== isLeft(a, b[1]) && isLeft(b, a[0]) !== isLeft(b, a[1])));

/**
 * @param {Drawing} drawing
 * @returns {number} How many pairs of links cross, of those that share no node.
 */
export function crossings({ links }) {
  const lines = links.map(({ ends, points }) => ({ ends, pieces: pieces(points) }));
  const crossed = lines.flatMap((one, place) =>
    lines
      .slice(0, place)
      .filter((other) => !one.ends.some((end) => other.ends.includes(end)) && meet(one.pieces, other.pieces)),
  );
  return crossed.length;
}

/**
 * @param {Drawing} drawing
 * @returns {number} How many times a link runs over a card that is not one of its ends.
 */
export function linksOverCards({ cards, links }) {
  const borders = [...cards].map(([id, { x, y, width, height }]) => {
    /** @type {(right: number, down: number) => Point} */
    const corner = (right, down) => ({ x: x + right * (width / 2 - 2), y: y + down * (height / 2 - 2) });
    return { id, pieces: pieces([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1), corner(-1, -1)]) };
  });
  const hits = links.flatMap(({ ends, points }) => {
    const line = pieces(points);
    return borders.filter((border) => !ends.includes(border.id) && meet(line, border.pieces));
  });
  return hits.length;
}

/**
 * @param {Drawing} drawing
 * @returns {number} The mean length of a link.
 */
export function linkLength({ links }) {
  const all = links.flatMap(({ points }) => pieces(points));
  return all.reduce((sum, [a, b]) => sum + Math.hypot(b.x - a.x, b.y - a.y), 0) / links.length;
}

/**
 * @param {Drawing} before
 * @param {Drawing} after
 * @returns {number[]} How far each card moved, less any shift of the whole drawing, which a view could follow.
 */
export function moves(before, after) {
  const shifts = [...before.cards].map(([id, from]) => {
    const to = /** @type {Point} */ (after.cards.get(id));
    return { x: to.x - from.x, y: to.y - from.y };
  });
  const [right, down] = [median(shifts.map(({ x }) => x)), median(shifts.map(({ y }) => y))];
  return shifts.map(({ x, y }) => Math.hypot(x - right, y - down));
}
