// The app keeps to what the oldest browsers of docs/serving.md can do. eslint.config.js lists newer methods.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';
import { transformSync } from 'esbuild';
import { onBothBuilds } from './harness.js';

const OLDEST_BROWSERS = ['chrome109', 'edge109', 'firefox121', 'safari16.4'];

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(new URL(folder, import.meta.url), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(js|css)$/.test(name))
    .map((name) => folder + name);

/** True if a bundler finds nothing to rewrite for them. @param {string} source @param {'js' | 'css'} loader */
function suitsOldestBrowsers(source, loader) {
  // Both are harmless: `\p{..}` may lack only the latest letters, and a vendor's prefix is ignored.
  const supported = { 'regexp-unicode-property-escapes': true };
  /** @param {string[]} target */
  const writtenFor = (target) =>
    transformSync(source, { loader, target, supported }).code.replace(/^ *-(webkit|moz)-.*\n/gm, '');
  return writtenFor(OLDEST_BROWSERS) === writtenFor(['esnext']) && !source.includes('light-dark(');
}

it('no script or style is written in syntax that the oldest browsers lack', () => {
  const files = [
    ...filesIn('../src/'),
    ...filesIn('../styles/'),
    '../../wasm/bridge.js',
    '../../wasm/unpack.js',
    '../../wasm/worker.js',
    '../../node_modules/xz-decompress/dist/package/xz-decompress.js',
  ];
  const tooNew = files.filter((file) => {
    const source = readFileSync(new URL(file, import.meta.url), 'utf8');
    return !suitsOldestBrowsers(source, file.endsWith('.css') ? 'css' : 'js');
  });
  assert.deepEqual(tooNew, []);
});

it('newer syntax is noticed', () => {
  assert.ok(
    !suitsOldestBrowsers("import words from './words.json' with { type: 'json' }; say(words);", 'js'),
  );
  assert.ok(!suitsOldestBrowsers('say(/[\\p{L}--a]/v);', 'js'));
  assert.ok(!suitsOldestBrowsers('.card { & p { margin: 0; } }', 'css'));
  assert.ok(!suitsOldestBrowsers('p { color: light-dark(#000, #fff); }', 'css'));
});

onBothBuilds((test) => {
  const [LIGHT_PAPER, DARK_PAPER] = ['rgb(247, 239, 225)', 'rgb(29, 25, 21)'];

  for (const [colorScheme, first, second] of /** @type {const} */ ([
    ['light', LIGHT_PAPER, DARK_PAPER],
    ['dark', DARK_PAPER, LIGHT_PAPER],
  ])) {
    test(
      `the colours follow a ${colorScheme} system, and then the switch`,
      async ({ page, open }) => {
        const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        await open();
        assert.equal(await paper(), first);
        await page.locator('#theme').click();
        assert.equal(await paper(), second);
      },
      { colorScheme, asServed: true },
    );
  }

  test('a browser is told that it is too old only if it cannot read the styles', async ({ page, open }) => {
    const notice = page.getByText('This browser is too old');
    await open();
    assert.ok(await notice.isHidden());
    await page.evaluate(() => (document.styleSheets[0].disabled = true));
    assert.match(await notice.innerText(), /Firefox 121.*浏览器版本过旧/s);
    assert.ok(await notice.isVisible());
  });
});
