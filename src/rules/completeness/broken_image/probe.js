import { everyElement, ownOrigin } from '../../../observe/page/elements.js';

/** @type {Probe} */
export const probe = (brief) => everyElement().flatMap((element) => {
  if (!(element instanceof HTMLImageElement) || !element.getAttribute('src') || !element.complete || element.naturalWidth) return [];
  const url = URL.parse(element.currentSrc || element.src);
  const isOwn = url?.origin === ownOrigin();
  // An SVG with no size of its own has no natural width either, so the server decides.
  const mayBeWhole = /\.svg$|svg\+xml/.test(url?.pathname ?? '');
  if (!url || !url.protocol.startsWith('http') || (!isOwn && (brief.offline || mayBeWhole))) return [];
  const name = isOwn ? url.pathname : url.origin + url.pathname;
  return [{ element, detail: `The image ${name} does not load`, cause: name, unlessServed: mayBeWhole ? name : undefined }];
});
