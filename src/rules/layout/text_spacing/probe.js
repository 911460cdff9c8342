import { cutUnder } from '../../../observe/page/clipping.js';
import { lookOf, ownText } from '../../../observe/page/elements.js';
import { once } from '../../../observe/page/hands.js';

const SPACING = '* { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important } p { margin-bottom: 2em !important }';

export const cutBySpacing = once(() => cutUnder((sheet) => sheet.replaceSync(SPACING)));

/** @type {Probe} */
export const probe = () => cutBySpacing().map(([element, text]) => ({
  element, detail: `With wider spacing, this box cuts off "${ownText(text).slice(0, 40)}"`, cause: lookOf(element),
}));
