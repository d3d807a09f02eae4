// The picture, the table and the position, and the cell that they share.
/** @import { Exploration } from '../state/exploration.js' */
/** @import { Cell, Cells } from './cells.js' */
/** @import { Listener } from './inspector.js' */
/** @import { Subject } from './subject.js' */
import { Inspector } from './inspector.js';
import { Numbers } from './numbers.js';
import { Picture } from './picture.js';

export class Viewer {
  #exploration;
  #onEdit;
  /** @type {Cells | undefined} */
  #cells;

  /** @param {Exploration} exploration @param {Pick<Listener, 'onEdit' | 'openMatch'>} listener @param {AbortSignal} left */
  constructor(exploration, { onEdit, openMatch }, left) {
    this.#exploration = exploration;
    this.#onEdit = onEdit;
    /** @param {Cell} cell */
    const choose = (cell) => {
      exploration.position = null;
      turnTo(cell);
    };
    /** @param {Cell} cell */
    const turnTo = (cell) => {
      this.#reveal(cell);
      this.inspector.followCell();
    };
    this.picture = new Picture(
      exploration,
      {
        choose,
        onZoom: onEdit,
        hover: (cell) => this.inspector.point(cell),
        play: () => this.inspector.play('second'),
      },
      left,
    );
    this.numbers = new Numbers(exploration.fields, { choose, turnTo, onEdit }, left);
    /** @type {Inspector} */
    this.inspector = new Inspector(
      exploration,
      {
        onEdit,
        openMatch,
        reveal: (cell) => this.#reveal(cell),
        mark: (cell, targets) => {
          this.picture.mark(cell, targets);
          this.numbers.mark(cell);
        },
      },
      left,
    );
  }

  /**
   * Without cells, any earlier picture stays as a backdrop, and answers nothing.
   * @param {Subject} [subject]
   * @param {Cells} [cells]
   */
  show(subject, cells) {
    this.#cells = cells;
    this.picture.element.inert = this.numbers.element.inert = !cells;
    this.numbers.values.setGame(subject, cells);
    if (cells) {
      this.picture.show(cells);
      this.numbers.show(cells, cells.nearest(this.#exploration.cell));
    }
    this.inspector.setGame(subject, cells);
  }

  /** @param {Cell} cell */
  #reveal(cell) {
    if (!this.#cells) return;
    // A sequence has one row, and leaves the other heap as it is for the next map.
    this.#exploration.cell = this.#cells.heaps === 1 ? [cell[0], this.#exploration.cell[1]] : cell;
    this.picture.reveal(cell);
    this.numbers.show(this.#cells, cell);
    this.#onEdit();
  }
}
