// Numbers a document's elements, in the same way in the page's world and in ours.

export const MOST_ELEMENTS = 60000;

/** Frameworks write these anew, and loaders add them, in no fixed order, which means nothing. */
const UNORDERED = 'head > :is(meta, script[async][src])';

/** @type {(element: Element) => string} */
const subjectOf = (element) => ['src', 'name', 'property', 'http-equiv', 'content'].map((name) => element.getAttribute(name)).join();

/** @type {(head: Element) => Element[]} */
const unorderedIn = (head) => [...head.querySelectorAll(UNORDERED)].sort((a, b) => subjectOf(a).localeCompare(subjectOf(b), 'en'));

/** @type {(root?: ParentNode) => Element[]} The head and shadow roots too. */
export const census = (root = document) => [...root.querySelectorAll('*')].flatMap((element) => {
  if (element.localName === 'head') return [element, ...unorderedIn(element)];
  if (element.parentElement?.localName === 'head' && element.matches(UNORDERED)) return [];
  return element.shadowRoot ? [element, ...census(element.shadowRoot)] : element;
});

/** @param {string} text */
export function hash(text) {
  let [low, high] = [1, 7];
  for (let at = 0; at < text.length; at++) [low, high] = [Math.imul(low, 31) + text.charCodeAt(at) | 0, Math.imul(high ^ text.charCodeAt(at), 16777619)];
  return `${low >>> 0}-${high >>> 0}`;
}

/**
 * Has the page's world do something at once, and gives its answer.
 * @param {'wiring' | 'troubles' | 'wake' | 'rest' | 'late'} request
 * @returns {any}
 */
export function askPage(request) {
  let answer = null;
  const listen = (/** @type {Event} */ event) => { answer = JSON.parse(/** @type {CustomEvent} */ (event).detail); };
  addEventListener('design-loop-answer', listen);
  dispatchEvent(new CustomEvent('design-loop-ask', { detail: request }));
  removeEventListener('design-loop-answer', listen);
  return answer;
}

/** @param {() => void} act Done while the frozen page's scripts run again, for two frames. */
export async function letPageAnswer(act) {
  askPage('wake');
  act();
  for (let frames = 0; frames < 2; frames++) {
    await new Promise((resume) => { requestAnimationFrame(resume); });
    askPage('wake');
  }
  askPage('rest');
}

/** @param {Record<string, () => unknown>} answers By request. */
export function answerWith(answers) {
  const [Answer, send, write] = [CustomEvent, dispatchEvent.bind(window), JSON.stringify];
  addEventListener('design-loop-ask', (event) => {
    send(new Answer('design-loop-answer', { detail: write(answers[/** @type {CustomEvent} */ (event).detail]() ?? null) }));
  });
}
