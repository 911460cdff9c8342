import { claims } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export const probe = () => claims('activity', 'presses the visitor with what others bought');
