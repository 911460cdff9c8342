// Takes over the page's clocks and frames, so that what a script animates can be taken to its end at once.

/** Animation libraries take a pause of half a second for a stall, and leave it out. */
const FRAME_MS = 200;
/** What each reading adds to a stopped clock, as a script may wait for it in a loop. Exact in binary. */
const READING_MS = 1 / 64;

/**
 * @param {number} shift Milliseconds by which the page's date runs ahead from the start.
 * @param {(draw: () => void) => void} drawing Is given each of the page's frames to draw.
 */
export function takeOverClock(shift, drawing) {
  const [realDate, realNow] = [Date.now.bind(Date), performance.now.bind(performance)];
  const [request, cancel] = [window.requestAnimationFrame.bind(window), window.cancelAnimationFrame.bind(window)];
  /** By how much hurrying has put the clocks forward. */
  let lead = 0;
  /** @type {{date: number, now: number} | null} Where the clocks stood when they were stopped. */
  let stopped = null;
  Date.now = () => (stopped ? stopped.date + Math.floor(lead += READING_MS) : realDate() + shift + lead);
  window.Date = Date.prototype.constructor = new Proxy(Date, { construct: (real, given, derived) => Reflect.construct(real, given.length ? given : [Date.now()], derived) });
  performance.now = () => (stopped ? stopped.now + (lead += READING_MS) : realNow() + lead);
  // Vue drops an event that seems older than its listener.
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp');
  Object.defineProperty(Event.prototype, 'timeStamp', { ...stamp, get() { return stopped ? performance.now() : stamp?.get?.call(this) + lead; } });

  /** @type {Map<number, FrameRequestCallback>} */
  const pending = new Map();
  /** @type {(id: number, time: number) => void} */
  function run(id, time) {
    const draw = pending.get(id);
    pending.delete(id);
    if (draw) drawing(() => draw(time));
  }
  window.requestAnimationFrame = (draw) => {
    const id = request((time) => run(id, time + lead));
    pending.set(id, draw);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    pending.delete(id);
    cancel(id);
  };

  return {
    realNow,
    /** @param {number} ms */
    advance(ms) { lead += ms; },
    /** From now on real time no longer counts, so an animation gets as far on a slow machine as on a fast one. */
    stop() { [stopped, lead] = [{ date: Math.ceil(Date.now()), now: Math.ceil(performance.now()) }, 0]; },
    /**
     * Draws the frames that are asked for, far apart, for at most so long.
     * @param {number} reachMs
     * @returns {Promise<number>} How far it went.
     */
    async hurry(reachMs) {
      let gone = 0;
      for (; gone < reachMs && pending.size; gone += FRAME_MS) {
        lead += FRAME_MS;
        const time = performance.now();
        for (const id of [...pending.keys()]) {
          try {
            run(id, time);
          } catch (error) {
            reportError(error);
          }
          await Promise.resolve();
        }
      }
      return gone;
    },
  };
}
