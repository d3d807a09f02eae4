// The only door to the engine: a server, or WebAssembly in the offline file.
/** @import { Exhibit, Fault, Level } from './protocol.js' */

/** A failure that has a kind, so it can be worded in either language. */
export class Failure extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message ?? fault.kind);
    this.fault = fault;
  }
}

/** @param {string} json @returns {Promise<string>} */
async function send(json) {
  const offline = /** @type {{ nimlabOffline?: { ask(json: string): Promise<string> } }} */ (globalThis)
    .nimlabOffline;
  if (offline) return offline.ask(json);
  const headers = { 'content-type': 'application/json' };
  return (await fetch('/api', { method: 'POST', headers, body: json })).text();
}

/** @param {{ request: string } & Record<string, unknown>} request @returns {Promise<any>} */
export async function ask(request) {
  let reply;
  try {
    reply = JSON.parse(await send(JSON.stringify(request)));
  } catch {
    throw new Failure({ kind: 'unreachable' });
  }
  if (reply.error) throw new Failure(reply.error);
  return reply;
}

/** @type {Exhibit[] | undefined} */
let exhibits;
/** @type {Level[] | undefined} */
let levels;

/** @returns {Promise<Exhibit[]>} */
export const gallery = async () => (exhibits ??= (await ask({ request: 'gallery' })).gallery);
/** @returns {Promise<Level[]>} */
export const campaign = async () => (levels ??= (await ask({ request: 'campaign' })).campaign);

export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
