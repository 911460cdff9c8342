// Asks Storybook how far it has got with a story. Runs in the page's own world.

/** @returns {() => Wire.Story} */
export function watchStory() {
  /** @type {Wire.Story} */
  let story = 'pending';
  /** @type {any} */
  let channel;
  /** @type {(error: any) => void} */
  const fail = (error) => { story = { failed: String(error?.message ?? error?.description ?? error?.[0]?.message ?? 'it is not in the build').split('\n')[0].toWellFormed() }; };
  // Its channel appears before the story renders, and tells of each event once.
  Object.defineProperty(window, '__STORYBOOK_ADDONS_CHANNEL__', {
    configurable: true,
    get: () => channel,
    set: (own) => {
      if (own !== channel) {
        for (const event of ['storyMissing', 'storyErrored', 'storyThrewException', 'playFunctionThrewException', 'configError']) own?.on(event, fail);
        own?.on('storyRendered', () => { if (story === 'pending') story = 'played'; });
      }
      channel = own;
    },
  });
  return () => story;
}
