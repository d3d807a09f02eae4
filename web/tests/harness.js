// Runs a suite in Chromium twice: on the served app, and on the offline file.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const ROOT = new URL('../../', import.meta.url);
const FLAGS = [
  '--no-sandbox',
  '--disable-gpu',
  '--disable-background-networking',
  '--disable-component-update',
];

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8').trim();

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  assert.ok(executablePath, 'the tests need `chromium` on PATH');
  return chromium.launch({ executablePath, args: FLAGS });
}

export async function serve() {
  const binary = process.env.NIMLAB ?? fileURLToPath(new URL('target/debug/nimlab', ROOT));
  const server = spawn(binary, ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  await once(server, 'spawn');
  for await (const line of createInterface(server.stdout))
    return { url: /http:\S+/.exec(line)[0], stop: () => server.kill() };
  throw new Error(`${binary} printed no URL`);
}

function offlineFile() {
  const file = new URL('dist/nimlab.html', ROOT);
  assert.ok(existsSync(file), 'run scripts/build-offline first');
  return { url: file.href, stop() {} };
}

/** Calls `suite(test, isServed)`. A test gets `{ page, open, url }`, and fails on any page error or stray request. */
export function onBothBuilds(suite) {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser?.close());

  for (const isServed of [true, false]) {
    describe(isServed ? 'served' : 'offline', () => {
      let app;
      before(async () => (app = isServed ? await serve() : offlineFile()));
      after(() => app?.stop());

      const test = (name, body, options = {}) =>
        it(name, async () => {
          const context = await browser.newContext({ locale: 'en-GB', reducedMotion: 'reduce', ...options });
          const page = await context.newPage();
          const faults = [];
          page.on('pageerror', (error) => faults.push(error.message));
          page.on(
            'console',
            (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
          );
          context.on('request', (request) => {
            const url = request.url();
            const isOwn = isServed ? url.startsWith(app.url) : url.split(/[?#]/)[0] === app.url;
            if (!isOwn && !/^(blob|data):/.test(url)) faults.push(`request for ${url}`);
          });
          // Each visit is a new document, so that nothing is carried over but storage.
          const open = async (suffix = '') => {
            await page.goto('about:blank');
            await page.goto(app.url + suffix);
            await page.locator('h1').waitFor();
          };
          try {
            await body({ page, open, url: app.url });
            assert.deepEqual(faults, []);
          } finally {
            await context.close();
          }
        });
      suite(test, isServed);
    });
  }
}
