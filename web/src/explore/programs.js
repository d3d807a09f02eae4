// A finding as code to paste.
/** @import { Conclusion } from '../protocol.js' */
import { button, el, fill } from '../dom.js';
import { copyFrom } from '../share.js';
import { t } from '../words/language.js';

/**
 * The code is shown too, since a browser may refuse the clipboard.
 * @param {string} source
 * @param {HTMLElement} outlet
 */
function copyProgram(source, outlet) {
  const label = t('patterns-program');
  const field = el('textarea', { readonly: true, rows: 8, wrap: 'off', 'aria-label': label }, source);
  const outcome = el('p', { class: 'aside', role: 'status' });
  fill(outlet, field, outcome);
  return copyFrom(field, outcome);
}

/** @param {Conclusion} conclusion */
export function programButtons({ programs }) {
  if (!programs) return null;
  const { cpp, python } = programs;
  const outlet = el('div', { class: 'program' });
  const buttons = el(
    'div',
    { class: 'copying' },
    cpp && button(t('patterns-copy-cpp'), () => copyProgram(cpp, outlet), 'small'),
    button(t('patterns-copy-python'), () => copyProgram(python, outlet), 'small'),
  );
  return [buttons, outlet];
}
