import { labelOf } from '../../../observe/page/controls.js';
import { exposed } from '../../../observe/page/exposure.js';
import { countRefusals, errand, linger, noted, point } from '../../../observe/page/hands.js';
import { prompts } from '../../../observe/page/prompts.js';

const STAY_MS = 60000;

/** All that would tell the next page of the answer. */
async function memory() {
  const requests = performance.getEntriesByType('resource').filter((own) => /fetch|xml|beacon/.test(Reflect.get(own, 'initiatorType')));
  return JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie, requests.length, countRefusals(), (await indexedDB.databases()).length && Math.random()]);
}

/** @returns {Promise<Seen[]>} */
export async function probe() {
  const { box, words, refusal } = (errand().gesture ? undefined : prompts().find((own) => own.refusal)) ?? {};
  if (!box || !refusal) return [];
  const [place, answer, before] = [noted(box), labelOf(refusal), await memory()];
  if (!await point(refusal, 'click') || exposed().has(refusal)) return [];
  const isForgotten = await memory() === before;
  await linger(STAY_MS);
  if (prompts().some((own) => own.words === words)) return [{ ...place, detail: `This comes back within a minute of "${answer}"` }];
  return isForgotten ? [{ ...place, detail: `Nothing is stored of "${answer}", so this comes back on every load` }] : [];
}
