import { countdowns } from '../countdown_timer/probe.js';
import { claims } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export function probe() {
  const timers = countdowns().map((timer) => timer.element);
  return claims('urgency', 'presses the visitor to hurry')
    .filter(({ element }) => !timers.some((timer) => element.contains(timer)))
    .map((seen) => ({ ...seen, reading: undefined }));
}
