// A misère quotient among the findings of the Explore page.
import assert from 'node:assert/strict';
import { downloaded, drawn, type } from './exploring.js';
import { press, sees } from './gestures.js';
import { onBothBuilds } from './harness.js';

const MISERE_KAYLES = 'sum of n\nmove split a, n - k - a for k in [1, 2], 0 <= a <= n - k\ntwist misere';

onBothBuilds((test) => {
  test('a quotient shows its monoid within the page, and offers its certificate', async ({ page, open }) => {
    await open('#/explore');
    await drawn(page);
    await type(page, 'Rule', MISERE_KAYLES);
    await drawn(page);
    await press(page, 'Discover');
    await sees(page, '.finding:has(.quotient)', /for all sizes.*order 40, with 9 losing.*wild.*period 12/s);
    const lists = page.locator('.quotient dd');
    assert.equal(await lists.count(), 3);
    assert.ok(await lists.evaluateAll((all) => all.every((list) => list.scrollWidth <= list.clientWidth)));
    assert.match(String(await downloaded(page, 'Download the certificate')), /quotient/);
  });
});
