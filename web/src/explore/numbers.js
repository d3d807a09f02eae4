// The table as text: the page of it that holds the chosen cell.
/** @import { Draft } from '../pages/fields.js' */
/** @import { Cell, Cells } from './cells.js' */
import { el, fill } from '../dom.js';
import { lineInput } from '../pages/fields.js';
import { t } from '../words/language.js';
import { LOSS, UNDECIDED } from './cells.js';
import { markInvalid } from './complaint.js';
import { panel } from './panel.js';
import { TableValues } from './table-values.js';

const ROWS = 8;
const WIDEST_ROW = 100;
const LISTED_LOSSES = 30;

/** Up to `count` numbers from `first`, `step` apart and below `end`. @param {number} first @param {number} count @param {number} end */
const run = (first, count, end, step = 1) =>
  Array.from({ length: count }, (_, index) => first + index * step).filter((number) => number < end);

/** @param {Cells} cells */
function lossesText(cells) {
  const { grid, heaps, side } = cells;
  const { values, min } = grid;
  if (heaps === 3) return t('numbers-of-three', { z: grid.axes[2] });
  if (grid.shown === 'classes') return '';
  const losses = [];
  // By the first heap, as in the CSV.
  for (let place = 0; place < values.length && losses.length <= LISTED_LOSSES; place += 1) {
    const [x, y] = heaps === 1 ? [place, 0] : [Math.floor(place / side), place % side];
    if (cells.mark(y * side + x) === LOSS)
      losses.push(heaps === 1 ? min + x : `(${min + x},\u00a0${min + y})`);
  }
  if (losses.length > LISTED_LOSSES) losses[LISTED_LOSSES] = '…';
  if (grid.marks?.includes(UNDECIDED))
    return t('numbers-some-undecided', { n: losses.length, losses: losses.join(', ') });
  return losses.length ? t('numbers-losses', { losses: losses.join(', ') }) : t('numbers-no-losses');
}

/**
 * @typedef {object} Listener
 * @property {(cell: Cell) => void} choose
 * @property {(cell: Cell) => void} turnTo the page that holds it
 * @property {() => void} onEdit
 */

export class Numbers {
  #table = el('table');
  #losses = el('p', { class: 'aside losses' });
  #rowWidth = matchMedia('(width < 36rem)').matches ? 8 : 16;
  #rowField;
  #pager = el('div', { class: 'zoom' });
  #rowFault = el('div', { id: 'columns-error', class: 'error', role: 'status' });
  #listener;
  /** @type {{ cells: Cells, chosen: Cell } | undefined} */
  #shown;
  /** By the index of the cell. @type {Map<number, HTMLElement>} */
  #entries = new Map();
  /** @type {Cell | undefined} */
  #marked;

  /** @param {Draft} fields @param {Listener} listener @param {AbortSignal} left */
  constructor(fields, listener, left) {
    this.values = new TableValues(fields, { onEdit: listener.onEdit, onChange: () => this.#draw() }, left);
    this.#listener = listener;
    const readWidth = () => {
      const digits = width.value.normalize('NFKC').trim();
      const isFit = /^\d+$/.test(digits) && Number(digits) >= 1 && Number(digits) <= WIDEST_ROW;
      if (isFit) this.#rowWidth = Number(digits);
      markInvalid(width, !isFit);
      fill(this.#rowFault, digits && !isFit && el('p', {}, t('numbers-bad-width', { most: WIDEST_ROW })));
    };
    const attributes = { inputmode: 'numeric', 'aria-describedby': 'columns-error' };
    const width = lineInput(fields.columns || String(this.#rowWidth), attributes, (text) => {
      fields.columns = text;
      readWidth();
      this.#draw();
      listener.onEdit();
    });
    readWidth();
    this.#rowField = el('label', { class: 'row-width' }, t('numbers-row-width'), width);
    this.element = panel(
      'numbers',
      t('numbers-title'),
      [this.values.choice, this.#rowField, this.#pager],
      this.#rowFault,
      el(
        'div',
        { class: 'scroller', tabindex: 0, role: 'group', 'aria-labelledby': 'numbers-title' },
        this.#table,
      ),
      this.values.remarks,
      this.#losses,
    );
  }

  /** @param {Cells} cells @param {Cell} chosen */
  show(cells, chosen) {
    if (cells !== this.#shown?.cells) {
      this.#losses.textContent = lossesText(cells);
      const turns = /** @type {const} */ ([
        ['←', 'numbers-left', -1, 0],
        ['→', 'numbers-right', 1, 0],
        ['↓', 'numbers-down', 0, -1],
        ['↑', 'numbers-up', 0, 1],
      ]);
      const buttons = turns.slice(0, cells.heaps === 1 ? 2 : 4).map(([sign, label, right, up]) =>
        el(
          'button',
          {
            type: 'button',
            class: 'button small',
            'aria-label': t(label),
            onclick: () => this.#turn(right, up),
          },
          sign,
        ),
      );
      fill(this.#pager, buttons);
    }
    this.#shown = { cells, chosen };
    this.#draw();
  }

  /** @param {Cell} [cell] that of the position on screen */
  mark(cell) {
    this.#marked = cell;
    this.#table.querySelector('[aria-current]')?.removeAttribute('aria-current');
    if (cell && this.#shown)
      this.#entries.get(this.#shown.cells.index(cell))?.setAttribute('aria-current', 'true');
  }

  /** @param {number} right @param {number} up in pages */
  #turn(right, up) {
    if (!this.#shown) return;
    const { cells, chosen } = this.#shown;
    const across = this.#rowWidth * (cells.heaps === 1 ? ROWS : 1);
    this.#listener.turnTo(cells.nearest([chosen[0] + right * across, chosen[1] + up * this.#rowWidth]));
  }

  #draw() {
    if (!this.#shown) return;
    const { cells, chosen } = this.#shown;
    const [{ side, grid }, width, isSequence] = [cells, this.#rowWidth, cells.heaps === 1];
    const pageStart = (/** @type {number} */ place, /** @type {number} */ size) => place - (place % size);
    const columns = run(isSequence ? 0 : pageStart(chosen[0], width), width, side);
    const rows = isSequence
      ? run(pageStart(chosen[0], width * ROWS), ROWS, side, width)
      : run(pageStart(chosen[1], width), width, side).reverse();

    this.#entries.clear();
    /** @param {Cell} cell */
    const entry = (cell) => {
      if (cell[0] >= side) return undefined;
      const index = cells.index(cell);
      const look = cells.heaps < 3 && cells.mark(index) === LOSS && 'loss';
      const element = el(
        'td',
        { class: look, onclick: () => this.#listener.choose(cell) },
        this.values.entry(cell) ?? (cells.text(index) || '·'),
      );
      this.#entries.set(index, element);
      return element;
    };
    const corner = isSequence ? grid.axes[0] : `${grid.axes[1]} \\ ${grid.axes[0]}`;
    const head = [corner, ...columns.map((x) => (isSequence ? `+${x}` : String(grid.min + x)))];
    const row = (/** @type {number} */ start) =>
      el(
        'tr',
        {},
        el('th', { scope: 'row' }, String(grid.min + start)),
        columns.map((x) => entry(isSequence ? [start + x, 0] : [x, start])),
      );
    fill(
      this.#table,
      el(
        'thead',
        {},
        el(
          'tr',
          {},
          head.map((text) => el('th', { scope: 'col' }, text)),
        ),
      ),
      el('tbody', {}, rows.map(row)),
    );
    this.mark(this.#marked);
  }
}
