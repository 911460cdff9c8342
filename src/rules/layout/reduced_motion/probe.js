import { restlessElements } from '../../../observe/page/motion.js';

/** In CSS pixels. A smaller thing is a sign, and makes nobody dizzy. */
const LEAST_SIDE = 64;

/** @type {Probe} */
export const probe = () => restlessElements().flatMap(({ element, moves, hasWords }) => {
  const { width, height } = element.getBoundingClientRect();
  const detail = 'This keeps moving, though the visitor has asked for less motion';
  return moves && !hasWords && Math.min(width, height) >= LEAST_SIDE ? { element, detail, cause: getComputedStyle(element).animationName } : [];
});
