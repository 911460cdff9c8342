/** axe-core is evaluated before the modules run; `commons` is not in its published types. */
declare const axe: typeof import('axe-core') & { commons: any, utils: any };

/** Each `locales/LANGUAGE/phrases.yaml`. */
declare module 'locale' {
  export const locales: Record<string, { parts?: Record<string, string>, patterns: Record<string, string[]>, is_unspaced?: boolean }>;
}

/** What a rule's `probe.js` exports as `probe`. */
type Probe = (brief: Wire.Brief) => Seen[] | Promise<Seen[]>;

interface Seen {
  element: Element;
  /** The finding's message. */
  detail: string;
  /** For the rule's own check and fixer, which ask `sighting.has(fact)`. */
  facts?: string[];
  /** A warning, even if the rule fails. */
  advisory?: boolean;
  /** Those with the same are one finding. */
  cause?: string;
  /** The stamp of the declaration to change, from `declarationOf`. Those with the same are one finding, located there. */
  declaration?: string;
  /** It stands only if the server has nothing at this path. */
  unlessServed?: string;
  /** What a reload is compared on, and how it is read again after a moment. */
  reading?: number;
  readAgain?: () => number | undefined;
  /** The element is known by its selector, as its words differ from load to load. */
  wordsChange?: boolean;
  /** From `noted` in `hands.js`, for an element that may be gone by now. */
  noted?: { described: Wire.Element, sparedBy: number[] };
}

/** What outlasts `relink`, which gives every module a fresh start once the page has changed. */
declare const kept: {
  /** What was exposed before the steps so far. */
  before?: import('./changes.js').Before;
  /** The kinds of element that were exposed before any of the steps. */
  kinds?: Set<string>;
  /** By kind and words, the last element of each that was exposed. */
  faces?: Map<string, Element>;
  wasCovered?: boolean;
  wasAnnounced?: boolean;
  /** Selects the root or the body in the theme that a step has switched to. */
  theme?: string;
  /** The same for a step that opens something. */
  opened?: string;
  /** What the latest step brought up or recoloured. With none, the whole page is judged. */
  scope?: { fresh: Set<Element>, recolored: Set<Element>, isAnnounced: boolean };
  /** The words that were shown before the next step, and before the latest. */
  said?: string;
  saidEarlier?: string;
  /** The keyframes of each element whose animation never ends. */
  endless?: Map<Element, ComputedKeyframe[]>;
  /** What the step is taken on, and where what scrolls around that stood. */
  aimed?: { element: Element, scrolled: [Element, number, number][] };
  /** Each element's number in the anatomy. */
  numbers?: Map<Element, number>;
  /** The elements as the page's world has numbered them, and the events that each listens for. */
  wired?: Element[];
  events?: Map<Element, string>;
  applied?: import('./cascade.js').Applied[];
  /** The texts' colours and the rules that bear on them, before any variant is tried. */
  unvaried?: {
    tones: Map<Element, import('./tone.js').Tone>,
    /** As in a closed menu, which may be opened under any variant. */
    hidden: Set<Element>,
    painting: import('./cascade.js').Applied[],
    on: Set<import('./cascade.js').Applied>,
    undo: (() => void)[],
  };
  unposed?: { tones: Map<Element, import('./tone.js').Tone>, visible: Set<Element | null> };
};
