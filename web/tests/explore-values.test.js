// Values that add in a sum, on the Explore page.
import assert from 'node:assert/strict';
import { assertAccessible } from './accessibility.js';
import { drawn, type } from './exploring.js';
import { exploreLink, sees } from './gestures.js';
import { onBothBuilds } from './harness.js';

const SIDES =
  'sum of n; players Ann, Ben; move n -= k for k in [1, 4] by Ann; move n -= k for k in [2, 3] by Ben';

onBothBuilds((test) => {
  test('a position and the table show the values that the rule has', async ({ page, open }) => {
    const firstCells = async () => (await page.locator('.numbers td').allTextContents()).slice(0, 3);
    const box = page.getByRole('checkbox', { name: 'Values', exact: true });

    await open(exploreLink({ game: SIDES, position: '2', sequenceMax: '12' }, 3));
    await sees(page, '.answer', /Canonical form \{1\|0\}.*Mean 1\/2, temperature 1\/2.*favour Ann/s);
    await drawn(page);
    assert.deepEqual(await firstCells(), ['P', 'L', 'N']);
    await box.check();
    await sees(page, '.value-remarks', 'canonical form');
    assert.deepEqual(await firstCells(), ['0', '1', '{1|0}']);

    await type(page, 'Rule', 'kayles+misere');
    await type(page, 'Position', '5');
    await sees(page, '.answer', /Quotient element.*Genus 4\^146, wild/s);
    await sees(page, '.value-remarks', /Misère quotient.*first wild one is 5/s);
    assert.equal(await page.locator('.numbers td small').nth(5).textContent(), '4^146');
    await assertAccessible(page);

    await type(page, 'Rule', 'nim+veto');
    await sees(page, '.value-remarks', 'has no value');
    await sees(page, '.answer', 'The mover wins');
    assert.equal(await page.locator('.answer .value').textContent(), '');
    await type(page, 'Rule', 'nim');
    await box.waitFor({ state: 'hidden' });
  });
});
