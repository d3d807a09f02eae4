// The parts of a form.
/** @import { Child } from '../dom.js' */
import { el, fill } from '../dom.js';

/** @typedef {Record<string, string>} Draft */

/** Rules and numbers are not prose. */
export const VERBATIM = {
  spellcheck: 'false',
  autocapitalize: 'off',
  autocomplete: 'off',
  autocorrect: 'off',
};

/** Where the engine's line and column, both from 1, fall in a string. @param {string} text @param {number} line @param {number} column */
export function offsetOf(text, line, column) {
  const lines = text.split('\n');
  const lineStart = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  return lineStart + [...(lines[line - 1] ?? '')].slice(0, column - 1).join('').length;
}

/** @param {string} value @param {Parameters<typeof el>[1]} attributes @param {(text: string) => void} onEdit */
export function lineInput(value, attributes, onEdit) {
  /** @type {HTMLInputElement} */
  const input = el('input', {
    type: 'text',
    value,
    ...VERBATIM,
    ...attributes,
    oninput: () => onEdit(input.value),
  });
  return input;
}

/** @param {Draft} draft @param {string} name @param {string} legend @param {Record<string, string>} options labels by value */
export function segmented(draft, name, legend, options) {
  return el(
    'fieldset',
    { name },
    el('legend', {}, legend),
    el(
      'div',
      { class: 'segments' },
      Object.entries(options).map(([value, label]) =>
        el(
          'label',
          {},
          el('input', {
            type: 'radio',
            name,
            value,
            checked: draft[name] === value,
            onchange: () => (draft[name] = value),
          }),
          el('span', {}, label),
        ),
      ),
    ),
  );
}

/**
 * Fills, unless the words are the same. A live region would say them again, and Chromium would lose a press on them.
 * @param {HTMLElement} outlet @param {Child[]} [children]
 */
export function refill(outlet, children = []) {
  const fresh = el('div', {}, children);
  if (fresh.textContent !== outlet.textContent) fill(outlet, [...fresh.childNodes]);
}

/** One line of text, with its label above it and its error below. */
export class TextField {
  #input;
  #error;

  /**
   * @param {string} id
   * @param {Child} label
   * @param {(text: string) => void} onEdit
   * @param {{ help?: string, placeholder?: string, isNumber?: boolean }} options
   */
  constructor(id, label, onEdit, { help, placeholder, isNumber = false } = {}) {
    const describedBy = `${id}-error${help ? ` ${id}-help` : ''}`;
    const attributes = { id, placeholder, inputmode: isNumber && 'numeric', 'aria-describedby': describedBy };
    this.#input = lineInput('', attributes, onEdit);
    this.#error = el('div', { id: `${id}-error`, class: 'error', role: 'status' });
    this.element = el(
      'div',
      { class: 'field' },
      el('label', { for: id }, label),
      this.#input,
      this.#error,
      help && el('p', { id: `${id}-help`, class: 'aside' }, help),
    );
  }

  /** @param {string} text */
  set value(text) {
    if (this.#input.value !== text) this.#input.value = text;
  }

  get isFaulty() {
    return this.#input.hasAttribute('aria-invalid');
  }

  /** @param {Child[] | undefined} fault empty where another field tells it */
  complain(fault) {
    refill(this.#error, fault);
    if (fault) this.#input.setAttribute('aria-invalid', 'true');
    else this.#input.removeAttribute('aria-invalid');
  }

  focus() {
    this.#input.focus();
  }
}
