import { everyElement, isShown, listens, parentOf } from '../../../observe/page/elements.js';
import { isScripted } from '../../../observe/page/links.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    const action = element.getAttribute('action')?.trim() ?? '';
    if (element.localName !== 'form' || !isShown(element) || !['', '#'].includes(action)) return [];
    const method = element.getAttribute('method')?.toLowerCase();
    const sendsToItself = action === '' && (element.querySelector(':is(input,select,textarea)[name]') || method === 'post');
    const buttons = [...element.querySelectorAll('button:not([type=button],[type=reset]),input:is([type=submit],[type=image])')];
    let isHandled = method === 'dialog' || element.hasAttribute('netlify') || isScripted(element, 'submit')
      || buttons.some((button) => isScripted(button, 'click') || button.hasAttribute('formaction'));
    for (let at = parentOf(element); at; at = parentOf(at)) isHandled ||= listens(at, 'submit');
    return sendsToItself || isHandled || !buttons.length ? [] : [{ element, detail: 'This form has no action and no script, so what is typed goes nowhere' }];
  });
}
