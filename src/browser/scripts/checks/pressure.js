// Checks for dark patterns, in English. What may be true is advisory, until a second look shows it fake.
/* global everyElement, isShown, parentOf, tidy */
/* exported PRESSURE_CHECKS, secondsIn */

const LONGEST_PHRASE = 240;

/** @type {(...sources: string[]) => RegExp} */
const anyOf = (...sources) => new RegExp(sources.map((source) => `(?:${source})`).join('|'), 'i');

const AMOUNT = String.raw`(?:\d[\d,.]*k?\+?|one|two|three|four|five|a few|few)`;
const PEOPLE = String.raw`(?:(?:other )?(?:people|persons?|customers?|shoppers?|users?|visitors?|guests?|buyers?|members?|travell?ers?)|others?)`;
const TIME_UNIT = String.raw`(?:d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)`;
const GOODS = String.raw`(?:(?:item|unit|piece)(?:s|\(s\))?|deals?|pcs|pairs?|sets?|copies|copy|rooms?|seats?|tickets?|spots?|more|of (?:these|this item|them))`;
const TAKEN = String.raw`(?:bought|purchased|ordered|booked|sold|claimed)`;
const SELLING = /\b(offer|sale|deal|discount|coupon|price|promo\w*|hurry|order|cart|basket|checkout|reserved|shipping|delivery|buy|save|ends?|ending)\b|% off/i;

const STOCK = anyOf(
  String.raw`\b(only|just|last):? ${AMOUNT} ?(${GOODS} )?(is |are )?(left|remain(s|ing)?|available|in stock)\b`,
  String.raw`(?<![:\d$€£.])\b\d{1,3} ?(${GOODS} )?left\b(?! (to|until|out|on|of)\b)`,
  String.raw`\b\d{1,3} ${GOODS} remaining\b|\bonly \d{1,3} \w+( \w+)? left\b(?<!${TIME_UNIT} left)`,
  String.raw`\b(low|limited) (in |on )?(stocks?|inventory|quantit(y|ies)|availability|supply|supplies)\b`,
  String.raw`\b(stocks?|quantit(y|ies)|supplies|inventory) (is |are )?(running |very )?(low|limited)\b`,
  String.raw`\b(few|not many) (${GOODS} )?(left|remaining)\b|\blast (one|few|items?) (left|in stock|available)\b|\bonly left\b`,
  String.raw`\b(almost|nearly) (gone|sold out|out of stock)\b|\b(sell(s|ing)?|going)( out)? (very )?(fast|quickly|soon)\b|\b(likely to|will|might|may) sell out\b`,
  String.raw`\bonly ${AMOUNT} (${GOODS} )?(at this price|in (your|this) size)\b|\b(less|fewer) than \d+ (${GOODS} )?(left|available|in stock)\b`,
  String.raw`^\W*([1-9]|1\d) (${GOODS} )?in stock\b|\bjust missed it\b`,
  String.raw`\bhigh[ -]demand\b|\b\d+ ?% (claimed|sold|reserved)\b`,
);
const VIEWERS = anyOf(
  String.raw`\b${AMOUNT} ?${PEOPLE} (\w+ ){0,3}(viewing|looking|watching|viewed|browsing|looked|checking|checked|(active|online) (right )?now|shopping|considering|interested|eyeing)\b`,
  String.raw`\b${AMOUNT} (viewing|watching|looking)\b|\b${AMOUNT} (views|viewers|viewed|visitors) (right now|now|today|in the (last|past))\b`,
  String.raw`\b(viewed|watched) (by )?${AMOUNT} (times|${PEOPLE})|\bin ${AMOUNT} (\w+'?s? )?(carts|baskets|bags)\b`,
  String.raw`\b${AMOUNT} ${PEOPLE} (\w+ ){1,4}(in|to) (their )?(shopping )?(carts?|baskets?|bags?|wish ?lists?)\b`,
  String.raw`\b\d+ (${PEOPLE} (have )?added|added to (their )?(cart|basket|bag)s? (today|in the))\b|\badded to (cart|basket|bag) \d+ times\b`,
);
const ACTIVITY = anyOf(
  String.raw`(?<!\b(you|i|we|who|have|i've|you've) )\b(just|recently) (bought|purchased|ordered|booked)\b(?! (items|products))`,
  String.raw`\b(someone|somebody|\w+\.? (from|in) [^!?:;]{2,50}?),? (has )?(bought|purchased|ordered|booked)\b(?! (in|on|from|by|with|before|after|through)\b)`,
  String.raw`\b(bought|purchased|booked|just (got|saved|ordered))\b.{0,160}\b(${AMOUNT}|an?) ?${TIME_UNIT} ago\b`,
  String.raw`(?<![$€£.\d])\b${AMOUNT} ?((${PEOPLE}|${GOODS}) )?((have|has|already|were) ){0,2}${TAKEN}\b(?! (out|separately|by|as|per|individually)\b)`,
  String.raw`\b\d+ ?% of (our )?${PEOPLE} (also )?(added|bought|chose|choose|purchased)\b|\b(most recent|latest) ${PEOPLE} (are|is) from\b`,
  String.raw`\b${TAKEN} (by )?${AMOUNT} (times|${PEOPLE})|\b${AMOUNT} (orders|purchases|sales) (today|in the (last|past))\b`,
);
const URGENCY = anyOf(
  String.raw`\blimited[ -]time\b|\bfor a (short|limited) (time|period)\b|\blimited (offer|deal)\b|\blast chance\b|\bhurry\b(?<!\ba hurry)`,
  String.raw`\b(ends?|ending|expires?|expiring) (very )?(soon|today|tonight|tomorrow|(at )?midnight)\b|\b(sale|offer|deal|discount) (ends|expires) (in|once|when)\b`,
  String.raw`\b(today|tonight|this weekend|one day|\d+ (hours|days)) only\b|\bact (now|fast)\b|\btime('s| is) running out\b|\b(final|last) (few )?(hours|days) (to|of the sale)\b|\bwon'?t last( long)?\b`,
  String.raw`\bwhile (stocks?|supplies|quantities) lasts?\b|\bbefore (it'?s|they'?re|it is|they are) (gone|too late)\b`,
  String.raw`\b(cart|order|basket|items?) (is |are |will be |has been )?(reserved|held) for\b|\b(cart|basket) (will )?expires?\b`,
  String.raw`\b(order|stock|price|discount) (is )?(guaranteed|prioriti[sz]ed|locked) for (\d+(:\d+)? )?(min|h|days\W+h)`,
);
const REFUSAL = /^\W*(no+|nope|nah|not (now|today))\b/i;
const SHAME = anyOf(
  String.raw`\bi(?: really)? (don'?t|do not) (like|want|need|love|mind|care (about|for)|feel( like)?) (to )?(\w+ ){0,2}(miss\w*|pay\w*|sav\w+|money|discounts?|deals?|free|offers?|coupons?|\d+ ?%|\$|fun|win\w*|lucky|prizes?|gifts?|health\w*|success\w*|grow\w*|better|best|smart\w*)`,
  String.raw`\bi(?:'?d| would|'?ll| will)? (rather|prefer|like|love|enjoy|want)? ?(to )?(pay(ing)? (the )?(full|more|extra|retail)|miss(ing)? out|stay(ing)? (uninformed|poor|broke|boring)|wast(e|ing)|los(e|ing)|risk\b|take (the|my) (risk|chances))`,
  String.raw`\bi (hate|dislike) \w+|\bi'?m (not (interested in|into) (sav|free|discount)\w*|(fine|ok|okay|happy) (with )?(paying|missing|losing)|(too )?(boring|rich|lazy))|\bi('?d| would)? (rather|prefer) not (to )?(save|win|get|have)`,
  String.raw`\bthank(s| you)\b.*\bi('d| would) (rather|like 0)|\bi (like|prefer|love) (full|regular|higher) prices?`,
);
const CLOCK = /(?<![\d:])(\d{1,3})(?: ?: ?(\d\d)){1,3}(?![\d:]| ?[ap]\.?m\b)/i;
const COUNTED = new RegExp(String.raw`(?<![\d.])(\d+) ?:? ?(${TIME_UNIT})(?![a-z])`, 'gi');
const DEADLINE = /\b(ends?|ending|expires?|expiring|reserved|held|left|remaining|within|next|hurry|order in)\b/i;

/** @type {Map<Element, string> | undefined} */
let allPhrases;

/** Each shown element that holds little text, with that text. Inner elements come before outer ones. */
function phrases() {
  if (!allPhrases) {
    allPhrases = new Map();
    const long = new Set();
    for (const element of everyElement().toReversed()) {
      if (element.matches('script,style,noscript,code,pre,select,textarea') || !isShown(element)) continue;
      const nodes = [...element.childNodes];
      const parts = nodes.map((node) => (node instanceof Element ? ` ${allPhrases?.get(node) ?? ''} ` : (node.nodeType === Node.TEXT_NODE && node.nodeValue) || ''));
      const text = tidy(parts.join('')).replace(/[’‘`]/g, "'");
      if (text.length > LONGEST_PHRASE || nodes.some((node) => long.has(node))) long.add(element);
      else if (text) allPhrases.set(element, text);
    }
  }
  return allPhrases;
}

/**
 * The innermost elements whose text passes a test.
 * @param {(text: string, element: Element) => unknown} test
 * @returns {[Element, string][]}
 */
function saying(test) {
  const covered = new Set();
  return [...phrases()].filter(([element, text]) => {
    const isInnermost = !covered.has(element) && Boolean(test(text, element));
    if (isInnermost || covered.has(element)) covered.add(parentOf(element));
    return isInnermost;
  }).reverse();
}

/** @type {(text: string) => string} Numbers change from load to load, and the finding should not. */
const quoted = (text) => `"${text.slice(0, 80).replace(/\d+/g, 'N')}"`;

/**
 * The seconds that a countdown shows.
 * @param {string} text
 * @returns {number | undefined}
 */
function secondsIn(text) {
  const units = [...text.matchAll(COUNTED)].map(([, number, unit]) => ({ number: Number(number), unit: 'smhd'.indexOf(unit[0].toLowerCase()) }));
  const clock = text.match(CLOCK)?.[0].split(':').map(Number).reverse();
  const descends = units.length > 1 && units.every(({ unit }, index) => !index || unit === units[index - 1].unit - 1);
  const parts = descends ? units : clock?.map((number, unit) => ({ number, unit }));
  return parts?.reduce((sum, { number, unit }) => sum + number * [1, 60, 3600, 86400][unit], 0);
}

/** @returns {Breach[]} */
function countdowns() {
  /** @type {(element: Element) => string} */
  const surroundings = (element) => {
    const parent = parentOf(element);
    return parent && !parent.matches('main,body') && phrases().has(parent) ? surroundings(parent) : phrases().get(element) ?? '';
  };
  /** @type {(text: string, element: Element) => boolean} */
  const counts = (text, element) => {
    if (secondsIn(text) === undefined || /\bago\b|\b(by|at|until|before) \d/i.test(text)) return false;
    const around = surroundings(element);
    const isNamed = Boolean(element.closest('[class*=countdown i],[id*=countdown i]'));
    // Durations are rarely given to the second.
    const isExact = [...text.matchAll(COUNTED)].length > 2 || /\d ?days?\W*\d+:\d\d:\d\d|\d:\d\d:\d\d left/i.test(text);
    return isNamed || isExact || (DEADLINE.test(around) && SELLING.test(around));
  };
  /** @type {(element: Element) => boolean} Days and hours alone may be only the start of the timer. */
  const isPart = (element) => {
    const [text, whole] = [element, parentOf(element)].map((each) => (each && phrases().get(each)) ?? '');
    return whole.length < text.length + 24 && (secondsIn(whole) ?? 0) > (secondsIn(text) ?? 0);
  };
  return saying((text, element) => counts(text, element) && !isPart(element)).map(([element, text]) => ({
    element,
    detail: `A countdown, ${quoted(text)}, presses the visitor to decide`,
    advisory: true,
    // A quiz or a session starts its timer afresh in all honesty.
    reading: SELLING.test(surroundings(element)) ? secondsIn(text) : undefined,
  }));
}

/**
 * @param {RegExp} pattern
 * @param {string} claim
 * @returns {() => Breach[]}
 */
const claims = (pattern, claim) => () => saying((text) => pattern.test(text)).map(([element, text]) => ({
  element,
  detail: `${quoted(text)} ${claim}`,
  advisory: true,
  reading: [...text].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 1e9, 0),
}));

/** @returns {Breach[]} */
function urgency() {
  const timers = countdowns().map((timer) => timer.element);
  return claims(URGENCY, 'presses the visitor to hurry')()
    .filter(({ element }) => !timers.some((timer) => element.contains(timer)))
    .map((breach) => ({ ...breach, reading: undefined }));
}

/** @returns {Breach[]} */
function confirmshaming() {
  /** @type {(element: Element) => boolean} */
  const isControl = (element) => Boolean(element.closest('a,button,label,[role=button],[onclick]'));
  const refuses = saying((text, element) => text.length < 120 && SHAME.test(text)
    && (REFUSAL.test(text) || (/^\W*i\b/i.test(text) && (isControl(element) || text.length < 50))));
  return refuses.map(([element, text]) => ({
    element, detail: `${quoted(text)} shames the visitor for declining`, advisory: !isControl(element) && !REFUSAL.test(text),
  }));
}

/** @returns {Breach[]} */
function preCheckedUpsells() {
  const costs = /[$€£]\s?\d|\d\s?([€£]|usd|eur|gbp)/i;
  const extra = /\b(insurance|warranty|protection|donat\w+|gift[ -]wrap\w*|membership|add-on|upgrade|tip|trial)\b/i;
  const marketing = /\b(newsletter|marketing|promotion\w*|special offers|partners)\b/i;
  return everyElement().flatMap((element) => {
    if (!(element instanceof HTMLInputElement) || element.type !== 'checkbox' || !element.checked || element.disabled) return [];
    const labels = [...element.labels ?? []].filter(isShown);
    const text = tidy(labels.map((label) => label.textContent).join(' ') || (isShown(element) ? element.ariaLabel : ''));
    const adds = /^\W*(yes\W+)?(add|include|protect)\b/i.test(text);
    const isCertain = (costs.test(text) && (adds || extra.test(text) || /\+\s?[$€£\d]/.test(text))) || (adds && extra.test(text));
    if (!isCertain && !marketing.test(text)) return [];
    return [{ element, detail: `"${text.slice(0, 80)}" is ticked before the visitor chooses it`, advisory: !isCertain }];
  });
}

/** @type {Checks} */
const PRESSURE_CHECKS = {
  'dark-pattern/confirmshame': confirmshaming,
  'dark-pattern/pre-checked-upsell': preCheckedUpsells,
  'dark-pattern/countdown-timer': countdowns,
  'dark-pattern/stock-counter': claims(STOCK, 'presses the visitor with scarcity'),
  'dark-pattern/fake-viewers': claims(VIEWERS, 'presses the visitor with the interest of others'),
  'dark-pattern/activity-notice': claims(ACTIVITY, 'presses the visitor with what others bought'),
  'dark-pattern/fake-urgency': urgency,
};
