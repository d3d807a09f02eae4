// The values that add in a sum, for the first cells of the table. They are asked for only while their box is ticked.
/** @import { Draft } from '../pages/fields.js' */
/** @import { ValueTable } from '../protocol.js' */
/** @import { Cell, Cells } from './cells.js' */
/** @import { Subject } from './subject.js' */
import { el, fill } from '../dom.js';
import { ask } from '../engine.js';
import { capitalised, said, t } from '../words/language.js';
import { LEFT_OUT } from './cells.js';
import { complaint } from './complaint.js';
import { Job } from './job.js';

/** How many sizes of heap get values, in a table of one heap and of two. */
const SIDES = [1024, 32];
const WIDEST_ENTRY = 18;

export class TableValues {
  #box = el('input', { type: 'checkbox', onchange: () => this.#choose() });
  choice = el('label', { class: 'scope', hidden: true }, this.#box, t('numbers-values'));
  remarks = el('div', { class: 'value-remarks', role: 'status' });
  #fields;
  #listener;
  #job;
  /** Only if it may have values that its picture cannot show. @type {{ subject: Subject, cells: Cells } | undefined} */
  #game;
  /** @type {{ table: ValueTable, side: number } | undefined} */
  #found;

  /** @param {Draft} fields @param {{ onEdit: () => void, onChange: () => void }} listener @param {AbortSignal} left */
  constructor(fields, listener, left) {
    this.#fields = fields;
    this.#listener = listener;
    this.#job = new Job(left);
    this.#box.checked = fields.values === 'asked';
  }

  /** @param {Subject} [subject] @param {Cells} [cells] its picture */
  setGame(subject, cells) {
    const hasOwn = subject?.outline.has_scores || cells?.grid.offered.includes('grundy');
    this.#game = subject && cells && cells.heaps <= SIDES.length && !hasOwn ? { subject, cells } : undefined;
    // While a picture is on its way, the box keeps its place.
    if (cells) this.choice.hidden = !this.#game;
    this.#ask();
  }

  /** Nothing where the cell is as in the picture. @param {Cell} cell */
  entry([x, y]) {
    if (!this.#found || !this.#game) return undefined;
    const [{ table, side }, { cells }] = [this.#found, this.#game];
    if (cells.mark(cells.index([x, y])) === LEFT_OUT) return undefined;
    const [value, genus] = [table.values, table.genera].map((list) => x < side && list[y * side + x]);
    if (!value && !genus) return '…';
    const isLong = value && value.length > WIDEST_ENTRY;
    return [
      isLong ? el('span', { title: value }, `${value.slice(0, WIDEST_ENTRY)}…`) : value,
      genus && el('small', { title: t('numbers-genus', { genus }) }, genus),
    ];
  }

  #choose() {
    this.#fields.values = this.#box.checked ? 'asked' : 'unasked';
    this.#listener.onEdit();
    this.#ask();
    this.#listener.onChange();
  }

  #ask() {
    this.#job.stop();
    this.#found = undefined;
    fill(this.remarks);
    if (!this.#game || !this.#box.checked) return;
    const { subject, cells } = this.#game;
    const [{ min }, side] = [cells.grid, Math.min(cells.side, SIDES[cells.heaps - 1])];
    const request = { request: 'values', ...subject.written, heaps: cells.heaps, min, max: min + side - 1 };
    fill(this.remarks, el('p', { class: 'aside working' }, t('explore-working')));
    this.#job.start(
      async (watch) => this.#show((await ask(request, watch)).values, side, side < cells.side && request.max),
      (error) => fill(this.remarks, el('div', { class: 'error' }, complaint(error))),
      () => {},
    );
  }

  /** @param {ValueTable} table @param {number} side @param {number | false} end the last heap, if the picture has more */
  #show(table, side, end) {
    const hasAny = table.values.length + table.genera.length > 0;
    this.#found = hasAny ? { table, side } : undefined;
    const lines = [
      hasAny && t(`numbers-values-${table.values.length ? table.kind : 'genus'}`),
      ...table.remarks.map((words) => capitalised(said(words))),
      hasAny && end !== false && t('numbers-values-end', { heap: end }),
    ];
    fill(
      this.remarks,
      lines.map((line) => line && el('p', { class: 'aside' }, line)),
    );
    this.#listener.onChange();
  }
}
