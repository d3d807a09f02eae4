import { el, fill } from './dom.js';
import { t } from './words/language.js';

/** @param {string} fragment */
function addressOf(fragment) {
  const url = new URL(fragment, location.href);
  url.search = '';
  return url.href;
}

/**
 * Copies a link. It is shown too, since a browser may refuse the clipboard.
 * @param {string} fragment
 * @param {string} label
 * @param {HTMLElement} outlet
 */
export async function share(fragment, label, outlet) {
  const address = addressOf(fragment);
  const field = el('input', { type: 'text', readonly: true, value: address });
  const outcome = el('p', { class: 'aside', role: 'status' });
  fill(outlet, el('label', {}, label, field), outcome);
  await copyFrom(field, outcome);
}

/**
 * Selects a field and copies it, and says in `outcome` whether that worked.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} outcome
 */
export async function copyFrom(field, outcome) {
  const text = field.value;
  field.focus();
  field.select();
  let words = t('share-copied');
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    words = t('share-copy-yourself');
  }
  if (field.value === text) outcome.textContent = words;
}

/**
 * Keeps a link on show up to date, and takes back "Copied." once the copy is stale.
 * The field stays, so that the page does not move under the pointer.
 * @param {() => string} fragment
 * @param {HTMLElement} outlet
 */
export function refreshShared(fragment, outlet) {
  const field = outlet.querySelector('input');
  const address = field && addressOf(fragment());
  if (!address || field.value === address) return;
  field.value = address;
  outlet.querySelector('[role=status]')?.replaceChildren();
}
