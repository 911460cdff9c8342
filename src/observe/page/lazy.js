// Brings in what a page loads only once it is scrolled to. Runs in the page's own world.

const MOST_PANELS = 5;

/** Scrolls through the page or its panels, if it has anything that waits to be scrolled to. */
export function lazyLoader() {
  let observes = false;
  const { observe } = IntersectionObserver.prototype;
  /** @type {(this: IntersectionObserver, target: Element) => void} */
  IntersectionObserver.prototype.observe = function watch(target) {
    observes = true;
    observe.call(this, target);
  };
  const frame = window.requestAnimationFrame.bind(window);
  const waits = () => observes || Boolean(document.querySelector('[data-src],[data-aos],[data-lazy],.wow'));
  /** @type {(panel: Element, end: number) => Promise<void>} */
  async function scrollThrough(panel, end) {
    // As far as it reached at first: an endless list would grow for ever.
    const { scrollHeight } = panel;
    const step = Math.max(Math.min(panel.clientHeight, innerHeight) * 0.9, scrollHeight / 40, 1);
    for (let top = 0; top < scrollHeight + step; top += step) {
      panel.scrollTo({ top: top < scrollHeight ? top : end, behavior: 'instant' });
      await new Promise((resume) => { frame(() => frame(resume)); });
    }
  }
  /** @type {(element: Element) => boolean} */
  const isPanel = (element) => element.clientHeight > 0 && element.scrollHeight > element.clientHeight * 1.1 && /auto|scroll/.test(getComputedStyle(element).overflowY);
  const panels = () => (waits() ? [...document.querySelectorAll('body,body *')].filter(isPanel).slice(0, MOST_PANELS) : []);
  return {
    /** Tells whether there was anything. */
    async reveal() {
      const lazy = [...document.querySelectorAll('[loading=lazy]')];
      for (const element of lazy) element.setAttribute('loading', 'eager');
      if (waits()) await scrollThrough(document.scrollingElement ?? document.documentElement, 0);
      return waits() || lazy.length > 0;
    },
    hasPanels: () => panels().length > 0,
    async revealPanels() {
      for (const panel of panels()) await scrollThrough(panel, panel.scrollTop);
    },
  };
}
