// The Explore page asks for numbers in fields, and speaks the visitor's language.
/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { count, drawn, field, type } from './exploring.js';
import { exploreLink, press, sees } from './gestures.js';
import { onBothBuilds } from './harness.js';

/** No words on the page are English prose, or speak of the command line. @param {Page} page */
async function assertChinese(page) {
  const words = await page.locator('.explore').evaluate((explore) => {
    const copy = /** @type {HTMLElement} */ (explore.cloneNode(true));
    for (const code of copy.querySelectorAll('code, .editor')) code.remove();
    return (copy.textContent ?? '').replace(/`[^`]*`|^[ \d]+\| .*/gm, '');
  });
  assert.doesNotMatch(words, /[a-z]{2,} [a-z]{2,}|--[a-z]|\.rules|-->/);
  assert.equal(await count(page, '.explore [lang=en]:not(code)'), 0);
}

onBothBuilds((test) => {
  test('each number of a game or a twist has a field', async ({ page, open }) => {
    await open(exploreLink({ game: 'range' }));
    await sees(page, '#game-error', 'Fill in L, R below');
    assert.equal(await count(page, '.settings [aria-invalid]'), 2);
    await type(page, 'L', '2');
    await type(page, 'R', 'five');
    await sees(page, '#game-error', 'The value of R has a problem');
    assert.equal(await count(page, '.settings [aria-invalid]'), 1);
    await type(page, 'R', '5');
    await sees(page, '.losses', ': 0, 1, 7, 8,');

    await type(page, 'Rule', 'range:1,4');
    await sees(page, '.losses', ': 0, 5, 10,');
    assert.equal(await field(page, 'R').inputValue(), '');
    await page.getByLabel('Add a twist…').selectOption('max');
    await sees(page, '.losses', ': 0, 4, 8,');
    await type(page, 'max', '2');
    await sees(page, '.losses', ': 0, 3, 6,');
    assert.equal(await field(page, 'Twists').inputValue(), 'max:2');
  });

  test(
    'in Chinese, only code is in English',
    async ({ page, open }) => {
      await open('#/explore');
      await drawn(page);
      assert.match(await field(page, '规则').inputValue(), /^# 有两堆/);
      await page.getByLabel('从示例开始…').selectOption('cses1098');
      assert.match(await field(page, '规则').inputValue(), /^# 从一堆中/);
      await press(page, 'English');
      await sees(page, '.editor', 'Take one, two or three');
      await press(page, '中文');

      await type(page, '规则', 'range');
      await type(page, '猜想', 'popcount(n % (L + R) / L) == 0');
      await press(page, '检验');
      await sees(page, '.guess .checked', '原因');
      await assertChinese(page);
      await type(page, '规则', 'fibonacci');
      await press(page, '自动找规律');
      await sees(page, '.discovery summary', '还尝试过什么');
      await assertChinese(page);
      for (const [label, text, place] of [
        ['局面', '1,000', '.answer .error'],
        ['规则', 'my game', '.stage .error:has-text("my game")'],
        ['规则', 'sum of n\nmove n -= oops', '#game-error'],
        ['每堆上限', '1e9', '.stage .error'],
      ]) {
        await type(page, label, text);
        await sees(page, place, /./);
        await assertChinese(page);
      }
    },
    { locale: 'zh-CN' },
  );
});
