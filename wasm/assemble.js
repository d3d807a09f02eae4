// `node wasm/assemble.js ENGINE_FOLDER OUTPUT` puts the app and the engine into one HTML file.

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { build } from 'esbuild';

import { pack } from './pack.js';

const MOST_BYTES = 3_000_000;

/**
 * @param {string} entry
 * @param {import("esbuild").Format | undefined} format
 * @param {Record<string, string>} supplied The source of each `nimlab:` module.
 */
async function bundle(entry, format, supplied = {}) {
  /** @type {import("esbuild").Plugin} */
  const supplier = {
    name: 'supplier',
    setup(bundler) {
      bundler.onResolve({ filter: /^nimlab:/ }, ({ path }) => ({ path, namespace: 'supplied' }));
      bundler.onLoad({ filter: /./, namespace: 'supplied' }, ({ path }) => ({ contents: supplied[path] }));
    },
  };
  const { outputFiles } = await build({
    entryPoints: [entry],
    format,
    bundle: true,
    minify: true,
    charset: 'utf8',
    write: false,
    plugins: [supplier],
  });
  return outputFiles[0].text;
}

/** @param {string} folder Where wasm-bindgen wrote the engine. */
async function bundleBridge(folder) {
  const bindings = readFileSync(join(folder, 'engine.js'), 'utf8');
  const payload = {
    workerSource: await bundle('wasm/worker.js', 'iife', { 'nimlab:engine': bindings }),
    packedModule: await pack(readFileSync(join(folder, 'engine_bg.wasm'))),
  };
  const source = `export const { workerSource, packedModule } = ${JSON.stringify(payload)};`;
  return bundle('wasm/bridge.js', 'iife', { 'nimlab:payload': source });
}

/**
 * Lets exactly this style and these scripts run, and nothing be fetched.
 * @param {string} style
 * @param {string[]} scripts
 */
function securityPolicy(style, scripts) {
  /** @param {string} text */
  const hash = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  return [
    "default-src 'none'",
    `script-src ${scripts.map(hash).join(' ')} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    'worker-src blob:',
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/**
 * @param {string} template
 * @param {[RegExp, (tag: string) => string][]} edits Each pattern must match one tag.
 */
function replaceTags(template, edits) {
  // Only the template is searched, never a script that was put in.
  const tags = template.split(/(<script\b.*?<\/script>|<[^>]*>)/s);
  const page = [...tags];
  for (const [pattern, edit] of edits) {
    const index = tags.findIndex((tag) => pattern.test(tag));
    if (index < 0) throw new Error(`web/index.html has no tag like ${pattern}`);
    page[index] = edit(tags[index]);
  }
  return page.join('');
}

const [engineFolder, output] = process.argv.slice(2);
const [style, bridge, app] = await Promise.all([
  bundle('web/style.css', undefined),
  bundleBridge(engineFolder),
  bundle('web/src/main.js', 'esm'),
]);
// esbuild escapes `</script`. This is the other text that changes how HTML reads a script.
if ((bridge + app).includes('<!--')) throw new Error('a script holds `<!--`, so it cannot be inlined');

const policy = `<meta http-equiv="Content-Security-Policy" content="${securityPolicy(style, [bridge, app])}">`;
const page = replaceTags(readFileSync('web/index.html', 'utf8'), [
  [/^<meta\s+charset/, (tag) => tag + policy],
  [/^<link\b.*style\.css/s, () => `<style>${style}</style>`],
  [/^<script\b.*src\/main\.js/s, () => `<script>${bridge}</script><script type="module">${app}</script>`],
]);

const bytes = Buffer.byteLength(page);
if (bytes >= MOST_BYTES)
  throw new Error(`the file would have ${bytes} bytes, and the limit is ${MOST_BYTES}`);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
console.log(`Wrote ${output}: ${(bytes / 1e6).toFixed(2)} MB`);
