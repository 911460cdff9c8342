// Checks that the page fits, and that its text and pictures are whole.
/* global backdropOf, everyElement, floats, intersect, isShown, linesOf, ownText, parentOf, shownTexts, visiblePart */
/* exported LAYOUT_CHECKS, scrollsSideways */

/** By how many pixels the page is wider than its window, where a visitor can scroll there. */
function scrollsSideways() {
  const root = document.documentElement;
  const own = getComputedStyle(root).overflowX;
  const overflow = own === 'visible' && document.body ? getComputedStyle(document.body).overflowX : own;
  const excess = (document.scrollingElement ?? root).scrollWidth - innerWidth;
  return excess > 2 && !['hidden', 'clip'].includes(overflow) ? excess : 0;
}

/** @returns {Breach[]} */
function horizontalScroll() {
  const excess = scrollsSideways();
  if (!excess) return [];
  const side = getComputedStyle(document.documentElement).direction === 'rtl' ? 'left' : 'right';
  /** @type {(box: Box) => number} */
  const beyond = (box) => (side === 'left' ? -box.left : box.right - innerWidth);
  let [element, furthest] = [/** @type {Element} */ (document.body), 0];
  for (const other of everyElement()) {
    const own = intersect(other.getBoundingClientRect(), visiblePart(parentOf(other)));
    const lines = ownText(other) ? linesOf(other).map((line) => intersect(line, visiblePart(other))) : [];
    const reach = Math.max(...[own, ...lines].filter((box) => box.bottom > box.top).map(beyond));
    // Parents come first, so the outermost element that reaches the page's edge wins.
    if (reach > furthest + 1 && reach < excess + 2) [element, furthest] = [other, reach];
  }
  // Without its font, an icon is drawn as the long word that names it.
  if (element.matches('[class*=material-icons],[class*=material-symbols]')) return [];
  return [{
    element,
    detail: `The page scrolls sideways by ${excess} px in a window ${innerWidth} px wide`,
    // WCAG allows it for content that needs two dimensions.
    advisory: Boolean(element.closest('table,pre,canvas,iframe,video,map')),
    cause: `${element.localName} ${element.getAttribute('class')} ${location.pathname}`,
  }];
}

/**
 * The nearest box that cuts this element's text off with no sign that there is more.
 * @param {Element} element
 * @returns {Element | undefined}
 */
function silentClipper(element) {
  for (let at = /** @type {Element | null} */ (element); at && !at.matches('html,body'); at = parentOf(at)) {
    const style = getComputedStyle(at);
    const signals = style.textOverflow === 'ellipsis' || style.webkitLineClamp !== 'none' || style.maskImage !== 'none';
    if (signals || /auto|scroll/.test(style.overflow)) return undefined;
    if (style.overflow !== 'visible' && style.display !== 'inline') {
      const fades = ['::after', '::before'].some((part) => getComputedStyle(/** @type {Element} */ (at), part).backgroundImage !== 'none');
      const more = at.nextElementSibling?.matches('button,[aria-expanded]');
      return fades || more ? undefined : at;
    }
    // Slides and tickers are moved in and out of their frame on purpose.
    if (style.transform !== 'none' || style.translate !== 'none' || ['absolute', 'fixed'].includes(style.position)) return undefined;
  }
  return undefined;
}

/** @type {(line: DOMRect, size: number) => Box} The part of a line that its letters fill. */
const inked = (line, size) => {
  const middle = (line.top + line.bottom) / 2;
  return { left: line.left, right: line.right, top: middle - size * 0.35, bottom: middle + size * 0.35 };
};

/** @returns {Breach[]} */
function clippedText() {
  return shownTexts().flatMap((element) => {
    const opening = visiblePart(element);
    if (opening.right === Infinity && opening.bottom === Infinity) return [];
    const size = parseFloat(getComputedStyle(element).fontSize);
    const lines = linesOf(element).map((line) => inked(line, size));
    /** @type {(line: Box, frame: Box) => boolean} */
    const isCut = (line, frame) => Math.max(frame.left - line.left, line.right - frame.right) > size * 0.5
      || Math.max(frame.top - line.top, line.bottom - frame.bottom) > size * 0.25;
    const shows = lines.map((line) => intersect(line, opening)).some((part) => part.right - part.left > size && part.bottom - part.top > 2);
    const clipper = shows && lines.some((line) => isCut(line, opening)) && silentClipper(element);
    if (!clipper || !lines.some((line) => isCut(line, clipper.getBoundingClientRect()))) return [];
    return [{ element, detail: `The text "${ownText(element).slice(0, 40)}" is cut off by its container` }];
  });
}

/** @returns {Breach[]} */
function overlappingText() {
  const BAND = 40;
  /** @type {Map<number, {element: Element, box: Box}[]>} */
  const bands = new Map();
  /** @type {(element: Element | null) => boolean} */
  const flips = (element) => element !== null && (getComputedStyle(element).backfaceVisibility === 'hidden' || flips(parentOf(element)));
  /** @type {(a: Element, b: Element) => boolean} One that has a background of its own covers the other. */
  const showsThrough = (a, b) => backdropOf(a).painter === backdropOf(b).painter && ownText(a) !== ownText(b)
    && ![a, b].some((each) => each.closest('[aria-hidden=true],[class*=icon]') || floats(each) || flips(each));
  /** @type {Map<Element, Element>} */
  const found = new Map();
  for (const element of shownTexts()) {
    const { fontSize, color } = getComputedStyle(element);
    if (!/[\p{L}\p{N}]/u.test(ownText(element)) || /, 0(\.[01]\d*)?\)$/.test(color) && color.startsWith('rgba')) continue;
    for (const line of linesOf(element)) {
      const box = intersect(inked(line, parseFloat(fontSize)), visiblePart(element));
      // A turned line's box is much larger than its letters.
      if (box.right <= Math.max(box.left, 0) || box.bottom <= box.top || line.height > 2 * parseFloat(fontSize)) continue;
      for (let band = Math.floor(box.top / BAND); band <= box.bottom / BAND; band++) {
        const near = bands.get(band) ?? [];
        const hit = near.find((other) => {
          const shared = intersect(box, other.box);
          return other.element !== element && shared.right - shared.left > 5 && shared.bottom - shared.top > 4 && showsThrough(element, other.element);
        });
        if (hit) found.set(element, hit.element);
        bands.set(band, [...near.slice(-200), { element, box }]);
      }
    }
  }
  return [...found].map(([element, other]) => ({
    element, detail: `The text "${ownText(element).slice(0, 30)}" overlaps "${ownText(other).slice(0, 30)}"`,
  }));
}

/** @returns {Breach[]} */
function stretchedImages() {
  return everyElement().flatMap((element) => {
    if (!(element instanceof HTMLImageElement) || !isShown(element) || /\.svg(\?|$)|^data:image\/svg/.test(element.currentSrc)) return [];
    const { naturalWidth, naturalHeight, width, height } = element;
    if (Math.min(naturalWidth, naturalHeight) < 8 || Math.min(width, height) < 24 || getComputedStyle(element).objectFit !== 'fill') return [];
    const stretch = (width / height) / (naturalWidth / naturalHeight);
    return Math.max(stretch, 1 / stretch) < 1.1 ? []
      : [{ element, detail: `An image of ${naturalWidth}×${naturalHeight} is drawn at ${width}×${height}, out of proportion` }];
  });
}

/** @type {Checks} */
const LAYOUT_CHECKS = {
  'layout/horizontal-scroll': horizontalScroll,
  'layout/clipped-text': clippedText,
  'layout/overlapping-text': overlappingText,
  'layout/stretched-image': stretchedImages,
};
