import { exposed } from '../../../observe/page/exposure.js';
import { hasPause, restlessElements } from '../../../observe/page/motion.js';

/** @type {Probe} */
export function probe() {
  const texts = restlessElements().filter((own) => own.hasWords).map(({ element, moves }) => ({ element, detail: `This text ${moves ? 'moves' : 'blinks'} for ever, and nothing pauses it` }));
  const videos = [...exposed()].filter((own) => own.matches('video[autoplay][loop]:not([controls])')).map((element) => ({ element, detail: 'This video plays in a loop, and nothing pauses it' }));
  return texts.length + videos.length && !hasPause() ? [...texts, ...videos] : [];
}
