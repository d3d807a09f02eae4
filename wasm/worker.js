// Runs the engine off the page's thread. It is sent the module once, and then one request at a time.

import init, { respond } from 'nimlab:engine';

/** @typedef {{ request: string, milliseconds: number, memoryBytes: number }} Job */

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
    self.postMessage({ reply: respond(data.request, data.milliseconds, data.memoryBytes) });
  } catch (error) {
    self.postMessage({ crash: String(error) });
  }
};
