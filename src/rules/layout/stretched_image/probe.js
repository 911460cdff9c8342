import { everyElement, isShown } from '../../../observe/page/elements.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    if (!(element instanceof HTMLImageElement) || !isShown(element) || /\.svg(\?|$)|^data:image\/svg/.test(element.currentSrc)) return [];
    const { naturalWidth, naturalHeight, width, height } = element;
    if (Math.min(naturalWidth, naturalHeight) < 8 || Math.min(width, height) < 24 || getComputedStyle(element).objectFit !== 'fill') return [];
    const stretch = (width / height) / (naturalWidth / naturalHeight);
    return Math.max(stretch, 1 / stretch) < 1.1 ? []
      : [{ element, detail: `An image of ${naturalWidth}×${naturalHeight} is drawn at ${width}×${height}, out of proportion` }];
  });
}
