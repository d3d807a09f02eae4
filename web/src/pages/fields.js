// The parts of a form. Each writes to a draft, so what was typed outlives a game or a change of language.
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

/** @param {Draft} draft @param {string} name @param {string} label @param {string} help @param {'input' | 'textarea'} tag */
export function textField(draft, name, label, help, tag = 'input') {
  const error = el('div', { id: `${name}-error`, class: 'error', role: 'alert' });
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const input = el(tag, {
    id: name,
    ...VERBATIM,
    'aria-describedby': `${name}-help ${name}-error`,
    oninput: () => set(input.value),
  });
  input.value = draft[name];

  /** @param {string} value */
  function set(value) {
    if (input.value !== value) input.value = value;
    draft[name] = value;
    error.textContent = '';
    input.removeAttribute('aria-invalid');
  }

  /** @param {{ summary: string, detail?: string }} words @param {number} [line] @param {number} [column] where the caret goes, both from 1 */
  function complain({ summary, detail }, line, column = 1) {
    fill(error, el('p', {}, summary), detail && el('pre', { lang: 'en' }, detail));
    input.setAttribute('aria-invalid', 'true');
    input.focus();
    if (!line) return;
    const start = offsetOf(input.value, line, column);
    input.setSelectionRange(start, start + 1);
  }

  const element = el(
    'div',
    { class: 'field' },
    el('label', { for: name }, label),
    input,
    error,
    el('p', { id: `${name}-help`, class: 'aside' }, help),
  );
  return { element, set, complain };
}
