import { parentOf } from '../../../observe/page/elements.js';
import { SLOWEST_TURN_MS, mayTurn, signOf } from '../../../observe/page/errands.js';
import { exposed, holds } from '../../../observe/page/exposure.js';
import { errand, linger, noted } from '../../../observe/page/hands.js';
import { hasPause } from '../../../observe/page/motion.js';
import { nearest } from '../../../observe/page/roles.js';

/** @returns {Promise<Element[]>} The boxes in which one thing gives way to another while the visitor does nothing. */
async function turnOnce() {
  const faces = () => new Map([...exposed()].filter((own) => signOf(own)).map((own) => [own, signOf(own) + own.getAttribute('src')]));
  const before = faces();
  const parents = new Map([...before.keys()].map((own) => [own, parentOf(own)]));
  await linger(SLOWEST_TURN_MS);
  const after = faces();
  const gone = [...before].filter(([own, face]) => after.get(own) !== face).flatMap(([own]) => (own.isConnected ? own : parents.get(own) ?? []));
  const come = [...after].filter(([own, face]) => before.get(own) !== face).map(([own]) => own);
  const boxes = come.flatMap((own) => nearest(own, (box) => gone.some((other) => holds(box, other))) ?? []);
  return [...new Set(boxes)].filter((box) => !box.matches('body,main'));
}

/** @returns {Promise<Seen[]>} */
export async function probe() {
  if (errand().gesture || !mayTurn() || hasPause()) return [];
  const first = await turnOnce();
  const again = first.length ? await turnOnce() : [];
  return first.filter((box) => again.some((other) => holds(box, other) || holds(other, box)) && !first.some((other) => other !== box && holds(other, box))).map((box) => ({
    ...noted(box), detail: 'These slides turn by themselves, and nothing pauses them',
    advisory: Boolean((parentOf(box)?.matches('body,main') ? box : parentOf(box))?.querySelector('button,[role=button],[role=tab],a[href^="#"]')),
  }));
}
