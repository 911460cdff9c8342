import { nameOfWidget } from '../../../observe/page/groups.js';
import { exercise } from '../../../observe/page/popups.js';

/** @returns {Promise<Seen[]>} */
export async function probe() {
  return (await exercise()).widgets.flatMap(({ fault, role, ...place }) => {
    if (fault === 'unreached') return { ...place, detail: `The keyboard cannot reach ${nameOfWidget(role)}` };
    if (fault !== 'no arrows' && fault !== 'only Tab') return [];
    return { ...place, detail: `The arrow keys do nothing in ${nameOfWidget(role)}`, advisory: fault === 'only Tab' };
  });
}
