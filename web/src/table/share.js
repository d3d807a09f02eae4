/** @import { Saved } from '../protocol.js' */
import { el, fill } from '../dom.js';
import { playLink } from '../state/link.js';
import { t } from '../words/language.js';

/** Copies a link to the game. It is shown too, since a browser may refuse the clipboard. @param {Saved} saved @param {HTMLElement} outlet */
export async function share(saved, outlet) {
  const url = new URL(playLink(saved), location.href);
  url.search = '';
  const field = el('input', { type: 'text', readonly: true, value: url.href });
  const outcome = el('p', { class: 'aside', role: 'status' });
  fill(outlet, el('label', {}, t('share.label'), field), outcome);
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(url.href);
    outcome.textContent = t('share.copied');
  } catch {
    outcome.textContent = t('share.copyYourself');
  }
}
