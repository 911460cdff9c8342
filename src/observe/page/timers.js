// Takes over the page's timers, so that a slow machine runs the same ones as a fast one.

/** Timers due this long after the load, or after a step, are run at once rather than waited for. */
export const LOAD_HORIZON_MS = 2000;
export const STEP_HORIZON_MS = 1000;
const MOST_HURRIED = 200;
/** An interval this short polls or animates, and tends to end by itself. A longer one keeps time. */
const LONGEST_POLL_MS = 250;
/** What a visitor who stays for a while would see. */
const LATEST_MS = 60000;
/** As browsers clamp it. */
const SHORTEST_POLL_MS = 4;

/** @param {{realNow: () => number, advance: (ms: number) => void}} pageClock */
export function takeOverTimers({ realNow, advance }) {
  const [realTimeout, realInterval, realClear] = [window.setTimeout.bind(window), window.setInterval.bind(window), window.clearTimeout.bind(window)];
  /** @type {Map<number, {due: number, delay: number, run: () => void}>} */
  const pending = new Map();
  /** @type {Map<number, {due: number, delay: number, run: () => void}>} Short intervals, each due so long after its hurry begins. */
  const polls = new Map();
  /** @type {Map<number, {delay: number, repeats: boolean, run: () => void}>} Those beyond a step's horizon, which only `runLateOnes` sees to their end. */
  const late = new Map();
  /** @type {(id: number, delay: unknown, repeats: boolean, run: () => void) => number} */
  const noteIfLate = (id, delay, repeats, run) => {
    if (Number(delay) > STEP_HORIZON_MS && Number(delay) <= LATEST_MS) late.set(id, { delay: Number(delay), repeats, run });
    return id;
  };
  /** From the first hurry on only timers move it. */
  let clock = NaN;
  let [reach, horizon] = [LOAD_HORIZON_MS, Infinity];
  /** What lies beyond a step's horizon never happens: a notice stays, and a carousel stands still. */
  let holdsLateOnes = false;
  /** @type {number[] | null} While the page is paused, those that came due. */
  let overdue = null;
  /** @type {(() => void)[] | null} Until `allowLateOnes`, the load's late ones that came due. Else a slow load would turn a carousel. */
  let postponed = [];
  const now = () => clock || realNow();
  /** @type {(delay: unknown) => boolean} */
  const isHeld = (delay) => holdsLateOnes && Number(delay) > STEP_HORIZON_MS;
  /** @type {(delay: unknown) => boolean} */
  const isPostponed = (delay) => postponed !== null && Number(delay) > LOAD_HORIZON_MS;

  Object.assign(window, {
    /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
    setTimeout: (handler, delay, ...rest) => {
      if (typeof handler !== 'function') return realTimeout(handler, delay);
      if (isHeld(delay)) return noteIfLate(realTimeout(() => {}), delay, false, () => handler.apply(window, rest));
      const run = () => {
        clock = Math.max(clock, pending.get(id)?.due ?? 0);
        pending.delete(id);
        late.delete(id);
        handler.apply(window, rest);
      };
      const fire = () => (overdue ? overdue.push(id) : pending.has(id) && run());
      const id = realTimeout(() => (isPostponed(delay) ? postponed?.push(fire) : fire()), delay);
      pending.set(id, { due: now() + (Number(delay) || 0), delay: Number(delay) || 0, run });
      return noteIfLate(id, delay, false, run);
    },
    /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
    setInterval: (handler, delay, ...rest) => {
      if (typeof handler !== 'function') return realInterval(handler, delay);
      const run = () => handler.apply(window, rest);
      const id = realInterval(() => overdue || isHeld(delay) || isPostponed(delay) || run(), delay);
      const period = Math.max(Number(delay) || 0, SHORTEST_POLL_MS);
      if (period <= LONGEST_POLL_MS) polls.set(id, { due: period, delay: period, run });
      return noteIfLate(id, delay, true, run);
    },
    /** @type {(id: number) => void} */
    clearTimeout: (id) => {
      pending.delete(id);
      polls.delete(id);
      late.delete(id);
      realClear(id);
    },
  });
  window.clearInterval = window.clearTimeout;

  /** @param {number} id */
  function runEarly(id) {
    realClear(id);
    try {
      pending.get(id)?.run();
    } catch {
      // The page's own error, as it would have been had we waited.
    }
  }

  /** Gives each new short interval its ticks, exactly on time: a loading bar may wait for that. Tells whether there were any. */
  async function hurryPolls() {
    let gone = 0;
    for (let ran = 0; ran < MOST_HURRIED; ran++) {
      const [next] = [...polls.values()].sort((a, b) => a.due - b.due);
      if (!next || next.due > reach) break;
      advance(Math.max(next.due - gone, 0));
      [gone, next.due] = [Math.max(next.due, gone), next.due + next.delay];
      try {
        next.run();
      } catch {
        // As in `runEarly`.
      }
      await Promise.resolve();
    }
    polls.clear();
    return gone > 0;
  }

  function runShortOnes() {
    let ran = 0;
    for (const [id, { delay }] of pending) if (delay <= SHORTEST_POLL_MS && ran++ < MOST_HURRIED) runEarly(id);
  }

  // Over a network, the shortest timers beat every request, so `load` waits for them and for the scripts that they ask for. On loopback they race.
  document.addEventListener('readystatechange', () => {
    if (document.readyState === 'complete') runShortOnes();
    else window.addEventListener('DOMContentLoaded', runShortOnes);
  });
  document.addEventListener('load', ({ target }) => {
    if (document.readyState === 'interactive' && target instanceof HTMLScriptElement && target.async) target.addEventListener('load', runShortOnes);
  }, true);

  return {
    /** @type {(ms: number) => Promise<void>} */
    wait: (ms) => new Promise((resume) => realTimeout(resume, ms)),
    /** Runs the timers that are due soon, in order; tells whether there were any. */
    async hurry() {
      clock = now();
      horizon = Math.min(horizon, clock + reach);
      let ran = 0;
      for (; ran < MOST_HURRIED; ran++) {
        const [next] = [...pending].filter(([, { delay }]) => !isPostponed(delay)).sort(([, a], [, b]) => a.due - b.due);
        if (!next || next[1].due > horizon) break;
        // One that finds itself early would only set itself again.
        advance(Math.max(next[1].due - clock, 0));
        runEarly(next[0]);
        await Promise.resolve();
      }
      return await hurryPolls() || ran > 0;
    },
    beginStep() { [reach, horizon] = [STEP_HORIZON_MS, Infinity]; },
    allowLateOnes() {
      for (const fire of postponed ?? []) realTimeout(fire);
      postponed = null;
    },
    lateOnes: () => [...late.values()].map(({ delay, repeats }) => ({ delay, repeats })),
    /** @param {number} ms Runs each that is due within so long, once. */
    runLateOnes(ms) {
      advance(ms);
      for (const [id, { delay, repeats, run }] of [...late].slice(0, MOST_HURRIED)) {
        if (delay > ms || !late.has(id)) continue;
        if (!repeats) late.delete(id);
        try {
          run();
        } catch {
          // As in `runEarly`.
        }
      }
    },
    holdLateOnes() { holdsLateOnes = true; },
    dropAll() {
      for (let id = realTimeout(() => {}); id > 0; id--) realClear(id);
      pending.clear();
      polls.clear();
      // Sums of whole numbers have no rounding errors.
      clock = Math.ceil(clock);
    },
    pause() { overdue ??= []; },
    resume() {
      const due = overdue ?? [];
      overdue = null;
      due.forEach(runEarly);
    },
  };
}
