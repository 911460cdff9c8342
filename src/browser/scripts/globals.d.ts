// axe-core is evaluated just before these scripts; `commons` is not in its published types.
declare const axe: typeof import('axe-core') & { commons: any };
