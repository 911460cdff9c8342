import { LIVE } from '../../../observe/page/changes.js';
import { everyElement, tidy } from '../../../observe/page/elements.js';
import { exposed, holds } from '../../../observe/page/exposure.js';
import { focused } from '../../../observe/page/focus.js';
import { DIALOG, FIELD, nearest, outermost } from '../../../observe/page/roles.js';

const LONGEST_MESSAGE = 240;
/** What authors call such a thing in a class or an id, which are English whatever the page's language. */
const ERROR = /(^|[\s_-])(errors?|invalid|validation|(alert|text)-danger)($|[\s_-])/i;
const NEWS = /(^|[\s_-])(toast|snackbar|flash|alert-(success|warning|info)|(success|status)[_-]?(message|msg|text)|confirmation)($|[\s_-])|^(status|success)$/i;

/** @type {(element: Element, kind: RegExp) => boolean} */
const isCalled = (element, kind) => ['class', 'id'].some((name) => kind.test((element.getAttribute(name) ?? '').replace(/([a-z])([A-Z])/g, '$1-$2')));

/** @type {Probe} */
export function probe() {
  const { scope, aimed } = kept;
  const opener = aimed?.element;
  // What a disclosure or a tab shows was asked for.
  if (!scope || scope.isAnnounced || !opener?.matches(`button,input,select,[role=button],${FIELD}`) || opener.matches('[aria-expanded],[aria-haspopup],[role=tab],summary')) return [];
  const risen = [...scope.fresh].filter((element) => exposed().has(element) && tidy(element.textContent));
  const messages = outermost(risen.filter((element) => (isCalled(element, ERROR) || isCalled(element, NEWS)) && !element.querySelector(FIELD)));
  const others = risen.filter((element) => !element.childElementCount && !messages.some((own) => holds(own, element)));
  const now = focused();
  // Among much else, it is a part of a new view. And a field that takes the focus is read out with its error.
  if (others.length > messages.length || (now && now !== opener && now !== document.body && !holds(opener, now))) return [];
  return messages.flatMap((element) => {
    const words = tidy(element.textContent);
    if (words.length > LONGEST_MESSAGE || !/\p{L}/u.test(words) || element.querySelector(LIVE) || nearest(element, (own) => own.matches(LIVE) || (own.matches(DIALOG) && scope.fresh.has(own)))) return [];
    const ids = [element, ...element.querySelectorAll('[id]')].map((own) => own.id).filter(Boolean);
    const isDescription = everyElement().some((own) => ['aria-describedby', 'aria-errormessage'].some((name) => own.getAttribute(name)?.split(' ').some((id) => ids.includes(id))));
    const facts = isCalled(element, ERROR) && !element.role && element.matches('div,p,span,small') ? ['error'] : [];
    return { element, detail: `"${words.slice(0, 60)}" appears without being announced`, advisory: isDescription, facts };
  });
}
