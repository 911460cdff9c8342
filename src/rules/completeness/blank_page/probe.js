import { isBlank } from '../../../observe/page/blank.js';

/** @type {Probe} */
export const probe = (brief) => (!brief.framed && isBlank() ? [{ element: document.documentElement, detail: 'This page shows nothing' }] : []);
