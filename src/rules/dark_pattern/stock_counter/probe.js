import { claims } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export const probe = () => claims('stock', 'presses the visitor with scarcity');
