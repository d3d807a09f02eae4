import assert from 'node:assert/strict';
import axe from 'axe-core';

/** @type {Record<string, import('playwright-core').BrowserContextOptions>} */
export const SCREENS = {
  'a light desktop in English': {},
  'a dark phone in Chinese': { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 360, height: 700 } },
};

/** @param {import('playwright-core').Page} page */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  // Preloading would copy the style sheets inline, which the page's security policy forbids.
  const { violations } = await page.evaluate(() =>
    /** @type {typeof axe} */ (Reflect.get(window, 'axe')).run({
      resultTypes: ['violations'],
      preload: false,
    }),
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
    page.url(),
  );
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    `${page.url()} is too wide`,
  );
}
