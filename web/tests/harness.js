// Runs a suite twice: on the served app, and on the offline file.
// NIMLAB_BUILDS=served or NIMLAB_BUILDS=offline runs it on that one alone.
/** @import { BrowserContext, BrowserContextOptions, Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { after, before, describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { errors } from 'playwright-core';
import { Browsers, reasonToSkip } from './browser.js';

const ROOT = new URL('../../', import.meta.url);

const ALL_BUILDS = ['served', 'offline'];
export const BUILDS = process.env.NIMLAB_BUILDS?.split(',') ?? ALL_BUILDS;
for (const build of BUILDS)
  assert.ok(ALL_BUILDS.includes(build), `NIMLAB_BUILDS: no build is named "${build}"`);

export const BINARY = process.env.NIMLAB ?? fileURLToPath(new URL('target/debug/nimlab', ROOT));

/** @param {string} name */
export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8').trim();

export async function serve() {
  const server = spawn(BINARY, ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  await once(server, 'spawn');
  for await (const line of createInterface(server.stdout))
    return { url: line.slice(line.indexOf('http:')), stop: () => server.kill() };
  throw new Error(`${BINARY} printed no URL`);
}

/** @type {Record<string, string>} */
const bundles = {};

/**
 * Loading a hundred files is much of the time that a test takes, so most tests get the app as two.
 * @param {BrowserContext} context
 * @param {string} url
 */
async function bundleApp(context, url) {
  for (const [name, contentType] of Object.entries({
    'src/main.js': 'text/javascript',
    'style.css': 'text/css',
  })) {
    const entryPoints = [fileURLToPath(new URL(`web/${name}`, ROOT))];
    bundles[name] ??= buildSync({
      entryPoints,
      bundle: true,
      format: 'esm',
      write: false,
    }).outputFiles[0].text;
    await context.route(url + name, (route) => route.fulfill({ contentType, body: bundles[name] }));
  }
}

export function offlineFile() {
  const file = new URL('dist/nimlab.html', ROOT);
  assert.ok(existsSync(file), 'run scripts/build-offline first');
  return { url: file.href, stop() {} };
}

/** A time-out says only what did not come. This says what did. @param {Page} page */
async function headlines(page) {
  const texts = await page
    .locator('h1, .prompt, .message, .error, [role=alert]')
    .filter({ visible: true })
    .allInnerTexts();
  return `The page shows: ${texts.filter(Boolean).join(' | ')}`;
}

/**
 * @callback Test It fails on any page error or stray request.
 * @param {string} name
 * @param {(app: { page: Page, open: (suffix?: string) => Promise<void>, url: string }) => Promise<void>} body
 * @param {BrowserContextOptions & { onlyChromium?: string, asServed?: boolean }} [options]
 *   `onlyChromium` says what Firefox lacks. With `asServed`, each file of the app comes from the server.
 */

/** @param {(test: Test, isServed: boolean) => void} suite */
export function onBothBuilds(suite) {
  const browsers = new Browsers();
  after(() => browsers.close());

  for (const build of BUILDS) {
    const isServed = build === 'served';
    describe(build, () => {
      /** @type {{ url: string, stop: () => unknown }} */
      let app;
      before(async () => (app = isServed ? await serve() : offlineFile()));
      after(() => app?.stop());

      /** @type {Test} */
      const test = (name, body, { onlyChromium, asServed, ...options } = {}) =>
        it(name, { skip: reasonToSkip(onlyChromium, options) }, async () => {
          const context = await browsers.newContext({ locale: 'en-GB', reducedMotion: 'reduce', ...options });
          if (isServed && !asServed) await bundleApp(context, app.url);
          const page = await context.newPage();
          /** @type {string[]} */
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
          } catch (error) {
            if (error instanceof errors.TimeoutError) error.message += `\n${await headlines(page)}`;
            throw error;
          } finally {
            await context.close();
          }
        });
      suite(test, isServed);
    });
  }
}
