// Defines `nimlabOffline`, which stands in for the server's `POST /api` in the offline file.

/** @import { Watch } from '../web/src/protocol.js' */
import { packedModule, workerSource } from 'nimlab:payload';

import { unpack } from './unpack.js';

// The defaults of `nimlab serve`.
const LIMITS = { milliseconds: 10_000, memoryBytes: 256_000_000 };
/** WebAssembly is slower, and work that a person can cancel holds up nobody else. */
const CANCELLABLE_MILLISECONDS = 30_000;
/** The engine keeps to its time limit by itself. A worker that takes this many times as long is stuck. */
const STUCK_FACTOR = 1.3;
/** A busy worker hears no message, so cancelling ends it. Work that is nearly done costs less than a new one. */
const SPARING_MILLISECONDS = 100;
/** Several, so that a heavy request does not hold up the next. */
const WORKERS_AT_ONCE = 3;

const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));

/** @type {Promise<ArrayBuffer> | undefined} */
let moduleBytes;
/**
 * A worker's memory never shrinks, so only one is kept between requests.
 * @type {Worker | undefined}
 */
let spare;
let running = 0;
/** @type {(() => void)[]} */
const waiting = [];

/**
 * @param {string} request One JSON request of docs/protocol.md.
 * @param {Watch} watch
 * @returns {Promise<string>} Its reply. Every failure is a reply too.
 */
async function ask(request, watch = {}) {
  await takeSeat();
  try {
    if (watch.signal?.aborted) return cancelled();
    const worker = spare;
    spare = undefined;
    return await run(worker ?? (await startWorker()), request, watch);
  } catch (error) {
    return failure('out_of_reach', `this browser cannot run the engine (${error})`);
  } finally {
    leaveSeat();
  }
}

async function takeSeat() {
  if (running < WORKERS_AT_ONCE) running += 1;
  else await new Promise((resolve) => waiting.push(() => resolve(undefined)));
}

function leaveSeat() {
  const next = waiting.shift();
  if (next) next();
  else running -= 1;
}

async function startWorker() {
  const bytes = await (moduleBytes ??= unpack(packedModule));
  const worker = new Worker(workerUrl);
  worker.postMessage(bytes);
  return worker;
}

/**
 * @param {Worker} worker
 * @param {string} request
 * @param {Watch} watch
 * @returns {Promise<string>}
 */
function run(worker, request, { signal, onProgress }) {
  const milliseconds = signal ? CANCELLABLE_MILLISECONDS : LIMITS.milliseconds;
  return new Promise((resolve) => {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let sparing;
    const cancel = () => (sparing = setTimeout(() => finish(cancelled(), false), SPARING_MILLISECONDS));
    /**
     * @param {string} reply
     * @param {boolean} isSound After a trap the engine's memory is in no known state.
     */
    const finish = (reply, isSound) => {
      clearTimeout(watchdog);
      clearTimeout(sparing);
      signal?.removeEventListener('abort', cancel);
      worker.onmessage = worker.onerror = null;
      if (isSound && !spare) spare = worker;
      else worker.terminate();
      resolve(reply);
    };
    /** @param {string} cause */
    const crash = (cause) =>
      finish(failure('out_of_reach', `the engine failed (${cause}): the answer is unknown`), false);
    const watchdog = setTimeout(() => {
      const message = `the time limit of ${milliseconds / 1000} s passed: the answer is unknown`;
      finish(failure('out_of_time', message), false);
    }, milliseconds * STUCK_FACTOR);

    if (signal?.aborted) cancel();
    else signal?.addEventListener('abort', cancel);
    worker.onmessage = ({ data }) => {
      if ('progress' in data) onProgress?.(data.progress);
      else if ('reply' in data) finish(data.reply, true);
      else crash(data.crash);
    };
    worker.onerror = (event) => crash(event.message ?? 'its worker did not start');
    worker.postMessage({ request, ...LIMITS, milliseconds });
  });
}

/**
 * @param {string} kind
 * @param {string} message
 */
function failure(kind, message) {
  return JSON.stringify({ error: { kind, message } });
}

const cancelled = () => failure('cancelled', 'interrupted: the answer is unknown');

Object.assign(globalThis, { nimlabOffline: { ask } });
