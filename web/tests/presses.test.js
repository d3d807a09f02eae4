// A second press never lands on something new, and a deliberate one is never held up or lost.
import assert from 'node:assert/strict';
import { drawn, type } from './exploring.js';
import { actionsIn, heapsBecome, linkTo, press, sees, settled, stick, stopTheClock } from './gestures.js';
import { onBothBuilds } from './harness.js';
import { field, judged } from './setting-up.js';

const LOST_GAME = linkTo('nim', [1, 2], { computer: 'second', actions: ['2=0', '1=0'] });
const TWO_VETOES = linkTo('nim+veto:2', [4, 5], { computer: 'first', actions: ['1=0'] });
const PASSES = linkTo('nim+pass-each', [3, 4]);

const named = (page, name) => page.getByRole('button', { name, exact: true });

async function middleOf(control) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Each gives a way to press the same place or key again and again. */
const HANDS = {
  mouse: async (page, control) => {
    const point = await middleOf(control);
    return () => page.mouse.click(...point);
  },
  finger: async (page, control) => {
    const [x, y] = await middleOf(control);
    let drift = 0;
    return () => page.touchscreen.tap(x + (drift += 3), y);
  },
  Enter: async (page, control) => control.focus().then(() => () => page.keyboard.press('Enter')),
  Space: async (page, control) => control.focus().then(() => () => page.keyboard.press('Space')),
};

/** Each goes down at a point, and gives a way to let go there. */
const HOLDS = {
  mouse: async (page, x, y) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    return () => page.mouse.up();
  },
  finger: async (page, x, y) => {
    const screen = await page.context().newCDPSession(page);
    // Both bear one time, or a slow machine would make a long press of it.
    const timestamp = Date.now() / 1000;
    const touch = (type, touchPoints) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    await touch('touchStart', [{ x, y }]);
    return () => touch('touchEnd', []);
  },
};

/** The actions once any request that a press sent has been answered. */
async function actionsAtRest(page) {
  await settled(page);
  return actionsIn(page);
}

onBothBuilds((test) => {
  for (const [name, hand] of Object.entries(HANDS)) {
    test(
      `a burst of presses by ${name} acts once, and a later press acts again`,
      async ({ page, open }) => {
        await stopTheClock(page);
        for (const [link, label, done] of [
          [PASSES, 'Pass', 'played: pass'],
          [TWO_VETOES, 'Reject', 'You rejected'],
        ]) {
          await open(link);
          const again = await hand(page, named(page, label));
          await again();
          await sees(page, '.log', done);
          const once = await actionsAtRest(page);
          for (const gap of [300, 150, 150]) {
            await page.clock.runFor(gap);
            await again();
            assert.deepEqual(await actionsAtRest(page), once);
          }
          await page.clock.runFor(300);
          await again();
          assert.ok((await actionsAtRest(page)).length > once.length, label);
        }

        await open(LOST_GAME);
        const again = await hand(page, named(page, 'Review'));
        await again();
        await sees(page, '.status', 'The game was lost here');
        await again();
        assert.equal((await actionsAtRest(page)).length, 2);
        await sees(page, '.status', 'The game was lost here');
      },
      { hasTouch: name === 'finger' },
    );
  }

  for (const [name, hold] of Object.entries(HOLDS)) {
    test(
      `a press by ${name} counts though the page moves beneath it`,
      async ({ page, open }) => {
        await stopTheClock(page);
        await open('#/rule');
        await field(page, 'Rule').fill('wythoff');
        await field(page, 'Heaps').fill('3, 4, 5');
        await sees(page, '#heaps-error', 'cannot be played');
        // The error goes only when the clock runs.
        await field(page, 'Rule').fill('nim');
        const [x, y] = await middleOf(named(page, 'Play'));
        const release = await hold(page, x, y);
        await page.clock.runFor(300);
        await judged(page);
        const now = await named(page, 'Play').boundingBox();
        assert.ok(y < now.y || y > now.y + now.height, 'the button has not moved away');
        await release();
        await heapsBecome(page, [3, 4, 5]);
      },
      { hasTouch: name === 'finger', viewport: { width: 1280, height: 1800 } },
    );
  }

  test('a press counts though the engine reads the rule meanwhile', async ({ page, open }) => {
    await stopTheClock(page);
    await open('#/explore');
    await drawn(page);
    await type(page, 'Rule', 'nim');
    await named(page, 'Discover').hover();
    await page.mouse.down();
    await page.clock.runFor(100);
    await drawn(page);
    await page.mouse.up();
    await sees(page, '.discovery .finding', /./);
  });

  test('a press is called off by sliding away, or when its control is hidden', async ({ page, open }) => {
    await open(PASSES);
    const pass = await named(page, 'Pass').elementHandle();
    await pass.evaluate((control) => control.addEventListener('click', () => (document.title = 'pressed')));
    const [x, y] = await middleOf(pass);
    for (const callOff of [
      () => page.mouse.move(x, y + 60),
      () => pass.evaluate((control) => (control.style.display = 'none')),
    ]) {
      const release = await HOLDS.mouse(page, x, y);
      await callOff();
      await release();
      assert.notEqual(await page.title(), 'pressed');
    }
  });

  test('a held key acts once, however long it is held', async ({ page, open }) => {
    await stopTheClock(page);
    await open(linkTo('nim', [5], { actions: ['1=4', '1=3'] }));
    for (const [key, actions] of [
      ['Enter', 3],
      ['u', 2],
    ]) {
      await page.locator('.stick[tabindex="0"]').focus();
      for (let repeats = 0; repeats < 3; repeats += 1) {
        await page.keyboard.down(key);
        assert.equal((await actionsAtRest(page)).length, actions);
        await page.clock.runFor(600);
      }
      await page.keyboard.up(key);
    }
  });

  test('quick play is not held up: elsewhere, after another key, or on the same control', async ({
    page,
    open,
  }) => {
    await stopTheClock(page);
    await open(linkTo('nim', [9]));
    for (const left of [8, 7]) {
      await stick(page, 1, left).click();
      await heapsBecome(page, [left]);
    }
    for (const left of [5, 3]) {
      await page.keyboard.press('ArrowLeft');
      await page.keyboard.press('Enter');
      await heapsBecome(page, [left]);
    }
    for (const left of [5, 7]) {
      await press(page, 'Undo');
      await heapsBecome(page, [left]);
    }
    await open(linkTo('wythoff', [3, 4]));
    await stick(page, 1, 2).dblclick();
    await heapsBecome(page, [2, 4]);
  });

  test('a double click on a link does not press the page that it opens', async ({ page, open }) => {
    await stopTheClock(page);
    await open('#/campaign');
    const again = await HANDS.mouse(page, page.getByRole('link', { name: 'Begin' }));
    await again();
    await sees(page, 'h1', 'Level 1');
    await page.evaluate(() => addEventListener('click', () => (document.title = 'pressed')));
    await again();
    assert.notEqual(await page.title(), 'pressed');
  });
});
