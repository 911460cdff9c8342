/** axe-core is evaluated before the modules run; `commons` is not in its published types. */
declare const axe: typeof import('axe-core') & { commons: any };

/** `locales/en/phrases.yaml`. */
declare module 'locale' {
  export const parts: Record<string, string>;
  export const patterns: Record<string, string[]>;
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
}
