// Draws the plan as out/plan.svg.
import { mkdirSync, writeFileSync } from 'node:fs';
import { plan, south } from './geometry.mjs';

const shapes = Object.entries(plan).map(([name, { x, y, width, depth }]) => `
  <rect x="${x}" y="${y}" width="${width}" height="${depth}" fill="${name === 'room' ? '#fff' : '#e8e2d6'}" stroke="#333" stroke-width="0.5"/>
  <text x="${x + 2}" y="${y + depth - 2}">${name} ${width} × ${depth}</text>`);
const aisle = plan.island.y - south(plan.counter);

mkdirSync('out', { recursive: true });
writeFileSync('out/plan.svg', `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -2 ${plan.room.width + 4} ${plan.room.depth + 4}" font-size="3.5">${shapes.join('')}
  <text x="${plan.island.x + 2}" y="${plan.island.y - aisle / 2}">aisle ${aisle}</text>
</svg>
`);
