import { elementsOf } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { isTabStop } from '../../../observe/page/focus.js';

/** @type {Probe} */
export const probe = () => [...exposed()].flatMap((element) => {
  const isSkipped = element instanceof HTMLIFrameElement && element.tabIndex < 0 && Math.min(element.clientWidth, element.clientHeight) > 1;
  return isSkipped && elementsOf(element.contentDocument).some(isTabStop) ? { element, detail: 'The keyboard cannot reach the controls in this frame' } : [];
});
