/** @import { Progress, Watch } from '../protocol.js' */

/** Work of which only the latest matters: starting again stops what was running, and so does leaving the page. */
export class Job {
  #running = new AbortController();
  #left;

  /** @param {AbortSignal} left */
  constructor(left) {
    this.#left = left;
    left.addEventListener('abort', () => this.stop());
  }

  stop() {
    this.#running.abort();
  }

  /**
   * Neither callback is called once the work is stopped.
   * @param {(watch: Watch) => Promise<void>} work
   * @param {(error: unknown) => void} onFailure
   * @param {(progress: Progress) => void} [onProgress]
   * @param {number} [delay] in milliseconds, during which a later start saves the engine the trouble
   */
  async start(work, onFailure, onProgress, delay = 0) {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    if (signal.aborted || this.#left.aborted) return;
    try {
      await work({
        signal,
        onProgress: onProgress && ((progress) => signal.aborted || onProgress(progress)),
      });
    } catch (error) {
      if (!signal.aborted) onFailure(error);
    }
  }
}
