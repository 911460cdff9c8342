// Checks for what was left unfinished.
/* global everyElement, isShown, listens, ownText, parentOf, shownTexts, tidy */
/* exported COMPLETENESS_CHECKS, ownLinks */

const PLACEHOLDERS = [
  /\blorem ipsum\b|\bdolor sit amet\b|\bconsectetur adipisi?cing\b/i,
  /\b(your|insert|add) (text|title|headline|heading|content|tagline|logo) here\b|\b(text|title|content|description) goes here\b/i,
  /^(TODO|TBD|FIXME)(:|$)|\[(TODO|TBD|placeholder)\b/,
  /\{\{\s*[\w.]+\s*\}\}|\[object Object\]|^(undefined|[$€£]\s?(NaN|undefined)|NaN%?|Invalid Date)$/,
];

/** @returns {Breach[]} */
function placeholderText() {
  return shownTexts().flatMap((element) => {
    const match = PLACEHOLDERS.map((pattern) => ownText(element).match(pattern)).find(Boolean);
    if (!match || element.closest('code,pre,kbd,samp')) return [];
    const kind = PLACEHOLDERS.findIndex((pattern) => pattern.test(match[0]));
    return [{ element, detail: `"${match[0]}" is placeholder text`, cause: `${kind} ${location.pathname}` }];
  });
}

/**
 * Whether a script may take over a click or a submission.
 * @param {Element} element
 * @param {string} event
 * @returns {boolean}
 */
const isScripted = (element, event) => listens(element, event)
  || element.getAttributeNames().some((name) => /^(data-(?!design-loop|dl-t|v-|astro-)|aria-controls|role$|hx-|x-on|@)/.test(name));

/** Links to other pages and files of the site. Whether they lead anywhere is for the server to say. */
function ownLinks() {
  return everyElement().flatMap((element) => {
    const isOwn = element instanceof HTMLAnchorElement && element.origin === location.origin && element.pathname !== location.pathname;
    return isOwn ? [{ element, path: element.pathname }] : [];
  });
}

/** @returns {Breach[]} */
function deadLinks() {
  return ownLinks().map(({ element, path }) => ({ element, detail: `The link to ${path} leads nowhere`, cause: path, unless_served: path }));
}

/** @returns {Breach[]} */
function deadAnchors() {
  if (listens(document.documentElement, 'hashchange') || listens(document.documentElement, 'popstate')) return [];
  return everyElement().flatMap((element) => {
    const href = element.localName === 'a' ? element.getAttribute('href') ?? '' : '';
    if (!/^#[\p{L}\w%]/u.test(href) || href === '#top' || href === '#0' || isScripted(element, 'click') || !isShown(element)) return [];
    const names = [href.slice(1), new URLSearchParams(`name=${href.slice(1)}`).get('name') ?? ''];
    const exists = names.some((name) => document.getElementById(name) || document.getElementsByName(name).length);
    return exists ? [] : [{ element, detail: `Nothing on the page has the id that ${href} points at`, cause: `${href} ${location.pathname}` }];
  });
}

/** @type {(brief: Brief) => Breach[]} */
const brokenImages = (brief) => everyElement().flatMap((element) => {
  if (!(element instanceof HTMLImageElement) || !element.getAttribute('src') || !element.complete || element.naturalWidth) return [];
  const url = URL.parse(element.currentSrc || element.src);
  const isOwn = url?.origin === location.origin;
  // An SVG with no size of its own has no natural width either, so the server decides.
  const mayBeWhole = /\.svg$|svg\+xml/.test(url?.pathname ?? '');
  if (!url || !url.protocol.startsWith('http') || (!isOwn && (brief.offline || mayBeWhole))) return [];
  const name = isOwn ? url.pathname : url.origin + url.pathname;
  return [{ element, detail: `The image ${name} does not load`, cause: name, unless_served: mayBeWhole ? name : undefined }];
});

/** @returns {Breach[]} */
function deadForms() {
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

/** @returns {Breach[]} */
function meaninglessAlt() {
  const empty = /^((an?|the) )?(image|img|picture|pic|photo|graphic|icon|alt|alt text|untitled|placeholder|thumbnail|\.{2,}|…)([\s_-]*\d+)?$|\.(png|jpe?g|gif|svg|webp|avif)$|^(dsc|img|pxl)[_-]?\d+/i;
  return everyElement().flatMap((element) => {
    const alt = element.localName === 'img' ? tidy(element.getAttribute('alt')) : '';
    return empty.test(alt) && isShown(element) ? [{ element, detail: `The alternative text "${alt}" says nothing about the image` }] : [];
  });
}

/** @returns {Breach[]} */
function vagueLinks() {
  return everyElement().flatMap((element) => {
    const text = element.matches('a[href]:not([aria-label],[aria-labelledby],[aria-describedby],[title])') ? tidy(element.textContent) : '';
    const isVague = /^((click|tap|go) here|here|click|(this )?link|this)\W*$/i.test(text) && isShown(element);
    return isVague ? [{ element, detail: `The link text "${text}" does not say where it leads` }] : [];
  });
}

/** @type {Checks} */
const COMPLETENESS_CHECKS = {
  'completeness/placeholder-text': placeholderText,
  'completeness/dead-link': deadLinks,
  'completeness/dead-anchor': deadAnchors,
  'completeness/broken-image': brokenImages,
  'completeness/dead-form': deadForms,
  'completeness/meaningless-alt': meaninglessAlt,
  'completeness/vague-link': vagueLinks,
};
