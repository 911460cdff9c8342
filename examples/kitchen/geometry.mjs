// The plan as rectangles. The origin is the north-west corner.
import { readFileSync } from 'node:fs';

/** @typedef {{x: number, y: number, width: number, depth: number}} Rectangle */

const { room, counter, range, fridge, island } = JSON.parse(readFileSync('kitchen.json', 'utf8'));

/** @type {Record<string, Rectangle>} */
export const plan = {
  room: { x: 0, y: 0, width: room.width, depth: room.depth },
  counter: { x: 0, y: 0, width: fridge.left, depth: counter.depth },
  range: { x: range.left, y: 0, width: range.width, depth: counter.depth },
  fridge: { x: fridge.left, y: 0, width: fridge.width, depth: counter.depth },
  island: { x: island.left, y: island.offset, width: island.width, depth: island.depth },
};

/** @type {(rectangle: Rectangle) => number} */
export const south = ({ y, depth }) => y + depth;

/** @type {(rectangle: Rectangle) => number} */
export const east = ({ x, width }) => x + width;
