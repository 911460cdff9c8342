// Measures the plan's clearances. The limits are examples, and no building code.
import { east, plan, south } from './geometry.mjs';

const { room, counter, range, fridge, island } = plan;

/** @type {(path: string) => object} */
const movedBy = (path) => ({ file: 'kitchen.json', fix_field: path, step: 0.5, auto_fixable: true });

const items = [
  { id: 'aisle', rule: 'work-aisle', measured: island.y - south(counter), required: 42, preferred: 48, ...movedBy('island.offset') },
  { id: 'island-reach', rule: 'reach', measured: island.depth / 2, required: 21, preferred: 20, comparison: '<=', ...movedBy('island.depth') },
  { id: 'seating', rule: 'walkway-width', measured: south(room) - south(island), required: 36, ...movedBy('island.offset') },
  { id: 'side-passage', rule: 'walkway-width', measured: Math.min(island.x, east(room) - east(island)), required: 36, ...movedBy('island.left') },
  { id: 'range-landing', rule: 'landing-area', measured: Math.min(range.x, fridge.x - east(range)), required: 15, ...movedBy('range.left') },
  { id: 'hood-height', rule: 'ventilation', confidence: 'LOW', message: 'A plan has no heights, so the gap from range to hood is not known' },
];
console.log(JSON.stringify({ items }));
