// A match in progress: it sends requests, lets the computer answer, and drops replies that come too late.
/** @import { Match } from '../protocol.js' */
import { pause, prefersStillness } from '../dom.js';
import { ask } from '../engine.js';

/** An instant reply would leave no time to see what happened. */
const THINKING_MILLISECONDS = 650;

/**
 * @typedef {object} Watcher
 * @property {(before: Match, after: Match) => Promise<void>} animate
 * @property {(match: Match) => void} show
 * @property {(error: unknown) => void} fail
 * @property {(isBusy: boolean) => void} wait
 */

export class Session {
  #ticket = 0;
  #watcher;

  /** @param {Match} match @param {Watcher} watcher @param {AbortSignal} left */
  constructor(match, watcher, left) {
    this.match = match;
    this.#watcher = watcher;
    left.addEventListener('abort', () => (this.#ticket += 1));
  }

  /** Shows the match, and lets the computer act if it is its turn. */
  resume() {
    this.#watcher.show(this.match);
    if (this.match.computers_turn) this.change({ request: 'computer' });
  }

  /** Changes the match. It overrides whatever is still awaited. @param {{ request: string } & Record<string, unknown>} request */
  async change(request) {
    const ticket = ++this.#ticket;
    const isPaced = request.request === 'computer' && !prefersStillness();
    this.#watcher.wait(true);
    try {
      const [after] = await Promise.all([
        ask({ saved: this.match.saved, ...request }),
        isPaced && pause(THINKING_MILLISECONDS),
      ]);
      if (ticket === this.#ticket) await this.#watcher.animate(this.match, after);
      if (ticket !== this.#ticket) return;
      this.match = after;
      this.#watcher.wait(false);
      this.resume();
    } catch (error) {
      if (ticket === this.#ticket) this.#watcher.fail(error);
    }
  }

  /**
   * Asks about the match without changing it. Gives nothing if the match moved on meanwhile.
   * @param {{ request: string } & Record<string, unknown>} request
   * @returns {Promise<Match | undefined>}
   */
  async consult(request) {
    const ticket = this.#ticket;
    this.#watcher.wait(true);
    try {
      const reply = await ask({ saved: this.match.saved, ...request });
      if (ticket !== this.#ticket) return;
      this.#watcher.wait(false);
      return reply;
    } catch (error) {
      if (ticket === this.#ticket) this.#watcher.fail(error);
    }
  }
}
