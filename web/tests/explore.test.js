/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { assertAccessible, SCREENS } from './accessibility.js';
import { downloaded, drawn, HEAVY, pointAt, position as positionText, type } from './exploring.js';
import { exploreLink, followHints, heapsBecome, press, sees } from './gestures.js';
import { BINARY, fixture, onBothBuilds } from './harness.js';

const TAKE_THREE = 'sum of n\nmove n -= k for 1 <= k <= 3';
const [VERMILION, WHITE] = ['213,94,0', '255,255,255'];

/** @param {Page} page */
const position = async (page) => (await positionText(page)).split(', ').map(Number);

/** The points of the page at which the picture has this colour. @param {Page} page @param {string} colour */
const pointsOf = (page, colour) =>
  page.evaluate(async (wanted) => {
    await new Promise(requestAnimationFrame);
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
    const { data = [] } = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
    const { left, top } = canvas.getBoundingClientRect();
    const [red, green, blue] = wanted.split(',').map(Number);
    const points = [];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] !== red || data[at + 1] !== green || data[at + 2] !== blue || data[at + 3] !== 255)
        continue;
      points.push([left + ((at / 4) % canvas.width), top + Math.floor(at / 4 / canvas.width)]);
    }
    return points;
  }, colour);
const SEES_DOWNLOADS = { onlyChromium: 'Firefox saves the file, but Playwright does not hear of it' };

onBothBuilds((test, isServed) => {
  test('a typed rule is pictured, its formula found, and a cell of it played', async ({ page, open }) => {
    await open();
    await page.getByRole('link', { name: 'Explore' }).click();
    await type(page, 'Rule', TAKE_THREE);
    await type(page, 'Largest heap', '15');
    await drawn(page);
    await type(page, 'Largest heap', '20');
    await drawn(page);
    await sees(page, '.losses', /: 0, 4, 8, 12, 16, 20$/);
    assert.deepEqual(await page.locator('.editor .keyword').allTextContents(), ['sum', 'of', 'move', 'for']);
    const [x, y] = (await pointsOf(page, VERMILION)).reduce((one, other) =>
      other[0] > one[0] ? other : one,
    );
    await page.mouse.click(x - 3, y);
    await sees(page, '.answer', 'The mover loses');
    assert.deepEqual(await position(page), [20]);

    await press(page, 'Discover');
    await sees(page, '.discovery .finding', 'n % 4');
    await sees(page, '.discovery .proved', 'for all sizes');

    await page.locator('.numbers td').nth(6).click();
    await sees(page, '.answer', /Grundy value 2.*Take 2 from heap 1/);
    await press(page, 'Play from here');
    await heapsBecome(page, [6]);
    await followHints(page);
    await sees(page, '.prompt', 'You win!');
    await page.getByRole('link', { name: 'Back to Explore' }).click();
    await press(page, '中文');
    await sees(page, '.discovery .finding', /SG 值为：n % 4/);
    await type(page, '规则', 'nim');
    assert.equal(await page.locator('.finding').count(), 0);
  });

  test('a map has its origin at the bottom left, and obeys the mouse and the keys', async ({
    page,
    open,
  }) => {
    await open(
      exploreLink({
        game: 'heaps x, y\nmove x -= 1\nmove y -= k for k >= 1',
        mapMax: '60',
        position: [0, 0],
      }),
    );
    await drawn(page);
    const zeros = await pointsOf(page, WHITE);
    const [x, y] = zeros.reduce((one, other) => (other[0] - other[1] < one[0] - one[1] ? other : one));
    await page.mouse.move(x + 12, y - 3);
    await sees(page, '.answer', 'The mover wins');
    assert.deepEqual(await position(page), [1, 0]);
    await page.mouse.move(0, 0);
    assert.deepEqual(await position(page), [0, 0]);

    await page.locator('.surface').focus();
    for (const key of ['Shift+ArrowRight', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'ArrowLeft'])
      await page.keyboard.press(key);
    await sees(page, '#announcer', /\(9, 3\).*Take 2 from heap 2/s);

    const middle = await pointAt(page, 0.5, 0.5);
    const cellInMiddle = async () => {
      await page.mouse.click(middle.x, middle.y);
      return position(page);
    };
    const whole = await cellInMiddle();
    await page.mouse.wheel(0, -300);
    await page.locator('.surface.zoomed').waitFor();
    assert.deepEqual(await cellInMiddle(), whole);
    await page.mouse.down();
    await page.mouse.move(middle.x - 60, middle.y + 60, { steps: 3 });
    await page.mouse.up();
    const panned = await cellInMiddle();
    assert.ok(panned[0] > whole[0] && panned[1] > whole[1], `${panned} after ${whole}`);
    await page.keyboard.press('0');
    assert.deepEqual(await cellInMiddle(), whole);
    await page.keyboard.press('Enter');
    await heapsBecome(page, whole);
  });

  test(
    'fingers choose a cell and zoom, and three heaps show the losing one',
    async ({ page, open }) => {
      await open(exploreLink({ game: 'nim', heaps: '3' }));
      await drawn(page);
      await page.locator('.surface').scrollIntoViewIfNeeded();
      const { x, y } = await pointAt(page, 0.8, 0.3);
      await page.touchscreen.tap(x, y);
      await sees(page, '#announcer', 'The mover loses');
      const [first, second, third] = await position(page);
      assert.ok(first > 20 && second < 10 && third === (first ^ second), `${[first, second, third]}`);
      await type(page, 'Position', `${first} ${second} 10^15`);
      await sees(page, '.answer', `Take ${1e15 - third} from heap 3`);
      await press(page, 'Play from here');
      await sees(page, '.inspector .error', 'cannot be played');

      await page.locator('.surface').scrollIntoViewIfNeeded();
      const [screen, middle] = [await page.context().newCDPSession(page), await pointAt(page, 0.5, 0.5)];
      for (const [type, reach] of /** @type {const} */ ([
        ['touchStart', 20],
        ['touchMove', 50],
        ['touchMove', 90],
      ])) {
        const touchPoints = [-reach, reach].map((offset) => ({ x: middle.x + offset, y: middle.y }));
        await screen.send('Input.dispatchTouchEvent', { type, touchPoints });
      }
      await page.locator('.surface.zoomed').waitFor();
    },
    { hasTouch: true, viewport: { width: 375, height: 740 } },
  );

  test('examples, values and twists change the table, and errors show their place', async ({
    page,
    open,
  }) => {
    await open('#/explore');
    await page.getByLabel('Start from…').selectOption('kayles');
    await sees(page, '.losses', /: 0$/);
    await page.goBack();
    await sees(page, '.losses', '(3, 5)');
    await page.getByLabel('Start from…').selectOption('abc297_g');
    await sees(page, '.losses', ': 0, 1, 7, 8, 14,');
    await type(page, 'R', '3');
    await sees(page, '.losses', ': 0, 1, 5, 6, 10,');
    await page.getByLabel('Add a twist…').selectOption('misere');
    await sees(page, '.losses', ': 2, 3, 7, 8, 12,');
    assert.ok(await page.getByLabel('Outcomes').isChecked());
    await type(page, 'Twists', 'vetto');
    await sees(page, '#game-error', /The twists have a problem.*`veto`/s);
    await type(page, 'Twists', '');

    await type(page, 'Rule', 'sum of 𠮷\nmove 𠮷 -= oops');
    await press(page, 'The rule has a problem at line 2, column 11.');
    assert.equal(await page.locator('.editor .faulty mark').textContent(), 'oops');
    assert.ok(await page.getByRole('button', { name: 'CSV' }).isDisabled());
    await page.keyboard.type('1 #');
    await sees(page, '.losses', ': 0, 2, 4,');
    assert.equal(await page.locator('.editor mark, #game-error *').count(), 0);

    for (const [label, text, place, message] of [
      ['Rule', 'sum of n\nmove n -= 1 + 1 / (n - 3) ** 2', '#game-error', 'line 2'],
      ['Rule', 'kayels', '.stage .error', 'did you mean `kayles`?'],
      ['Rule', '', '.stage .error', 'Write a rule'],
      ['Rule', 'heaps a, b, c, d; move a -= 1', '.picture-notice', 'at most 3 heaps'],
      ['Rule', 'wythoff', '.losses', '(3, 5)'],
      ['Largest heap', '5000', '.stage .error', 'up to heaps of 1023'],
      ['Largest heap', '-1', '.stage .error', 'from 0 up to'],
    ]) {
      await type(page, label, text);
      await sees(page, place, message);
    }
  });

  test(
    'guesses are refuted and proved, and a certificate is sound',
    async ({ page, open }) => {
      await open(exploreLink({ game: TAKE_THREE, guess: 'n % 3 == 0' }));
      await press(page, 'Test');
      await sees(page, '.guess .refuted', 'counterexample is (3)');
      await press(page, 'Show it');
      await sees(page, '.answer', 'Take 3 from heap 1');
      await type(page, 'Guess', 'n % oops');
      await press(page, 'Test');
      await sees(page, '.guess .error', 'oops');
      await page.getByLabel('Grundy value', { exact: true }).check();
      await type(page, 'Guess', 'n % 4');
      await press(page, 'Test');
      await sees(page, '.guess .proved', /for all sizes.*with 1 heap/);

      await type(page, 'Rule', 'nim+veto');
      await page.getByRole('radio', { name: '2' }).check();
      await press(page, 'Discover');
      const automaton = page.locator('.discovery .proved', { hasText: /automaton of \d+ states.*binary/ });
      const [file] = await Promise.all([
        page.waitForEvent('download'),
        automaton.getByRole('button', { name: 'Download the certificate' }).click(),
      ]);
      assert.ok(JSON.parse(execFileSync(BINARY, ['verify', await file.path(), '--json']).toString()).valid);
    },
    SEES_DOWNLOADS,
  );

  test('a finding is copied as code', async ({ page, open }) => {
    await open(exploreLink({ game: TAKE_THREE }));
    await press(page, 'Discover');
    const formula = page.locator('.discovery .proved', { hasText: 'n % 4' }).first();
    await formula.getByRole('button', { name: 'Copy as C++' }).click();
    assert.match(await formula.getByLabel('The code').inputValue(), /^\/\/ proved: [^]*return n % 4;/m);
    await formula.getByRole('button', { name: 'Copy as Python' }).click();
    const program = `${await formula.getByLabel('The code').inputValue()}print(wins([8]), wins([9]))`;
    assert.equal(execFileSync('python3', ['-c', program]).toString().trim(), 'False True');
    await sees(page, '.program', /Copied|Copy it from here/);
  });

  test('cancelling stops a discovery, and an edit stops a heavy table', async ({ page, open }) => {
    // Offline the worker ends. A server stops when its client goes, which its own tests show.
    const stopped = () =>
      isServed
        ? page.waitForEvent('requestfailed')
        : Promise.any(page.workers().map((worker) => new Promise((resolve) => worker.on('close', resolve))));
    await open(exploreLink({ game: 'officers' }));
    await sees(page, '.answer', 'Winning moves');
    await press(page, 'Discover');
    await sees(page, '.discovery .running', /: [\d,]+/);
    await Promise.all([stopped(), press(page, 'Cancel')]);
    await sees(page, '.discovery', 'Cancelled');

    await type(page, 'Rule', HEAVY);
    await page.locator('[name=heaps]:disabled').first().waitFor();
    await sees(page, '.picture-notice', /./);
    await Promise.all([stopped(), type(page, 'Rule', TAKE_THREE)]);
    await sees(page, '.losses', ': 0, 4, 8,');
  });

  test(
    'downloads are those of the command, and markup in a rule stays text',
    async ({ page, open }) => {
      const markup = '<img src="data:," onerror="document.title=1"><b id="planted">';
      const game = `# ${markup}\nheaps 甲, y\nmove 甲 -= 1\nmove y -= 2`;
      await open(exploreLink({ game, mapMax: '9' }));
      await drawn(page);
      /** @param {string} command @param {string[]} options */
      const run = (command, ...options) =>
        execFileSync(BINARY, [command, game, '--max', '9', ...options]).toString();
      assert.equal(String(await downloaded(page, 'CSV')), run('table', '--grundy', '--format', 'csv'));
      const svg = String(await downloaded(page, 'SVG'));
      assert.equal(svg, run('plot', '--title', markup, '--format', 'svg', '-o', '-'));
      assert.ok(svg.includes('&lt;img') && !svg.includes('<img'));
      const png = await downloaded(page, 'PNG');
      assert.ok(svg.includes(`width="${png.readUInt32BE(16)}" height="${png.readUInt32BE(20)}"`));
      await type(page, 'Rule', `heaps n\nmove ${markup}`);
      await sees(page, '#game-error', 'line 2');
      assert.equal(await page.locator('img, #planted').count(), 0);
    },
    SEES_DOWNLOADS,
  );

  test('a version 1 link opens, a shared one restores the page, and a bad one says so', async ({
    page,
    open,
  }) => {
    await open(fixture('explore-link-v1.txt'));
    await sees(page, '.losses', ': (0, 2), (0, 3), (0, 7),');
    assert.deepEqual(await position(page), [9, 4]);
    assert.equal(await page.getByLabel('Guess', { exact: true }).inputValue(), 'range:2,3+misere');
    await type(page, 'Largest heap', '12');
    await drawn(page);
    const table = await page.locator('.numbers').innerText();
    await press(page, 'Copy link');
    await open(new URL(await page.getByLabel('Link to this exploration').inputValue()).hash);
    await drawn(page);
    assert.equal(await page.locator('.numbers').innerText(), table);
    await type(page, 'Twists', '');
    await page.waitForURL(({ hash }) =>
      atob(hash.split('/')[3].replaceAll('-', '+').replaceAll('_', '/')).includes('"twists":""'),
    );
    await page.reload();
    await sees(page, '.losses', ': (0, 0), (0, 1),');

    for (const [link, message] of [
      [fixture('explore-link-v1.txt').slice(0, -9), 'link is damaged'],
      [exploreLink({ game: 'nim', heaps: '9' }), 'link is damaged'],
      [exploreLink({ game: 'nim', position: [-1] }), 'link is damaged'],
      ['#/explore/4/abc', 'newer nimlab'],
    ]) {
      await open(link);
      await sees(page, '[role=alert]', message);
    }
  });

  for (const [screen, options] of Object.entries(SCREENS)) {
    test(
      `the page fits, and axe finds nothing serious, on ${screen}`,
      async ({ page, open }) => {
        await open(exploreLink({ game: `# Take a few.\nparam K = 3\n${TAKE_THREE}`, guess: 'n % 3 == 0' }));
        await page.locator('.patterns .primary').click();
        await page.locator('.guess [type=submit]').click();
        await page.locator('.rule-form summary').click();
        for (const part of ['.discovery .finding', '.guess .finding', '.winning-moves'])
          await sees(page, part, /./);
        await assertAccessible(page);
        await page.locator('#game').fill('sum of n\nmove n -= oops');
        await sees(page, '#game-error', 'oops');
        await assertAccessible(page);
      },
      options,
    );
  }
});
