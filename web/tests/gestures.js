// What a player does and sees.
/** @import { Page } from 'playwright-core' */

/** @param {object} contents */
const encoded = (contents) => Buffer.from(JSON.stringify(contents)).toString('base64url');

/** @param {object} exploration */
export const exploreLink = (exploration) => `#/explore/1/${encoded(exploration)}`;

/** @param {string} game @param {number[]} heaps */
export function linkTo(game, heaps, more = {}) {
  const saved = {
    version: 1,
    game,
    settings: {},
    heaps,
    computer: null,
    strength: 'perfect',
    seed: 0,
    actions: [],
    ...more,
  };
  return `#/play/1/${encoded(saved)}`;
}

/** @param {Page} page @param {number} heap @param {number} index */
export const stick = (page, heap, index) =>
  page.locator(`button.stick[data-heap="${heap}"][data-index="${index}"]`);
/** @param {Page} page @param {string} name */
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
/** @param {Page} page @param {string} selector @param {string | RegExp} hasText */
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** @param {Page} page @param {number[]} heaps */
export const heapsBecome = (page, heaps) =>
  page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll('.heap-size')].map((size) => size.firstChild?.textContent).join() ===
      wanted,
    heaps.join(),
  );

/** Waits until a person must decide, or the game is over. @param {Page} page */
export const settled = (page) =>
  page.locator('.match:not(.waiting) .prompt', { hasNotText: 'thinking' }).waitFor();

/** Plays to the end by clicks, doing what each hint says. Returns the record of the game. @param {Page} page */
export async function followHints(page) {
  for (
    await settled(page);
    !(await page.getByRole('button', { name: 'Play again' }).count());
    await settled(page)
  ) {
    await press(page, 'Hint');
    const hint = await page.locator('.message span').textContent();
    const answer = /: (accept|reject)\./.exec(hint ?? '')?.[1];
    await page
      .locator(answer ? `.button.${answer}` : '.stick.marked')
      .first()
      .click();
  }
  return page.locator('.log').innerText();
}

/** @param {Page} page */
export async function winFirstLevel(page) {
  await stick(page, 1, 0).click();
  await sees(page, '.prompt', 'You win!');
}
