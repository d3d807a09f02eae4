// A plain text area, so that undo, selection and input methods are the browser's, laid over a coloured copy.
import { el, fill } from '../dom.js';
import { offsetOf, VERBATIM } from '../pages/fields.js';
import { highlighted } from './highlight.js';

/** Longer text is not coloured, so that typing stays quick. */
const MOST_COLOURED = 20_000;

export class Editor {
  #copy = el('div', { class: 'editor-copy', 'aria-hidden': 'true' });
  #input;

  /** @param {string} text @param {string} describedBy @param {(text: string) => void} onEdit */
  constructor(text, describedBy, onEdit) {
    this.#input = el('textarea', {
      id: 'game',
      rows: 1,
      ...VERBATIM,
      'aria-describedby': describedBy,
      oninput: () => {
        this.mark();
        onEdit(this.#input.value);
      },
    });
    this.element = el('div', { class: 'editor' }, el('div', {}, this.#copy, this.#input));
    this.set(text);
  }

  /** @param {string} text */
  set(text) {
    this.#input.value = text;
    this.mark();
  }

  get lines() {
    return this.#input.value.split('\n');
  }

  /** Marks a place, or with no arguments none. @param {number} [line] @param {number} [column] both from 1 */
  mark(line, column = 1) {
    const isPlain = this.#input.value.length > MOST_COLOURED;
    this.element.classList.toggle('plain', isPlain);
    this.#input.ariaInvalid = line ? 'true' : null;
    /** @param {string} text @param {number} index */
    const row = (text, index) =>
      index + 1 === line
        ? el('div', { class: 'faulty' }, highlighted(text, column))
        : el('div', {}, highlighted(text));
    fill(this.#copy, isPlain ? [] : this.lines.map(row));
  }

  /** @param {number} line @param {number} column */
  moveCaret(line, column) {
    this.#input.focus();
    const offset = offsetOf(this.#input.value, line, column);
    this.#input.setSelectionRange(offset, offset);
  }
}
