import { claims } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export const probe = () => claims('viewers', 'presses the visitor with the interest of others');
