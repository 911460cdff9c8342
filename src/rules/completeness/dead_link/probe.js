import { ownLinks } from '../../../observe/page/links.js';

/** @type {Probe} */
export function probe() {
  return ownLinks().map(({ element, path }) => ({ element, detail: `The link to ${path} leads nowhere`, cause: path, unlessServed: path }));
}
