// Runs the engine off the page's thread. It is sent the module once, and then one request at a time.

import init, { respond } from 'nimlab:engine';

/** @typedef {{ request: string, milliseconds: number, memoryBytes: number }} Job */

const MILLISECONDS_BETWEEN_REPORTS = 100;
let lastReport = 0;

/**
 * The engine calls this, far more often than anyone could read.
 * @param {string} unit
 * @param {number} done
 * @param {number | undefined} total
 */
function nimlabProgress(unit, done, total) {
  if (performance.now() - lastReport < MILLISECONDS_BETWEEN_REPORTS) return;
  lastReport = performance.now();
  self.postMessage({ progress: { unit, done, total: total ?? null } });
}
Object.assign(self, { nimlabProgress });

/** @type {Promise<unknown> | undefined} */
let ready;

/** @param {MessageEvent<ArrayBuffer | Job>} event */
self.onmessage = async ({ data }) => {
  if (data instanceof ArrayBuffer) {
    ready = init({ module_or_path: data });
    return;
  }
  try {
    await ready;
    lastReport = performance.now();
    self.postMessage({ reply: respond(data.request, data.milliseconds, data.memoryBytes) });
  } catch (error) {
    self.postMessage({ crash: String(error) });
  }
};
