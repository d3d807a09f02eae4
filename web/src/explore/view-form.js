// What the picture covers: how many heaps, from where and how far, who moves first, and what it shows.
/** @import { Draft } from '../pages/fields.js' */
/** @import { Grid, Shown } from '../protocol.js' */
/** @import { Subject } from './subject.js' */
import { all, el } from '../dom.js';
import { lineInput, refill, segmented } from '../pages/fields.js';
import { t } from '../words/language.js';
import { MOST_PICTURED_HEAPS } from './cells.js';
import { markInvalid } from './complaint.js';

/** A sequence can be far longer than a map is wide, so each keeps its own size. @param {number} heaps */
export const sizeField = (heaps) => (heaps === 1 ? 'sequenceMax' : 'mapMax');

/** What a picture of this game can show. The engine may then rule out more. @param {Subject} subject */
function offered({ outline: { players, has_scores }, heaps }) {
  if (heaps >= MOST_PICTURED_HEAPS) return ['losing'];
  const own = [has_scores && 'score', players && 'classes'].filter(Boolean);
  return [...(own.length ? own : ['grundy']), 'losing', 'length'];
}

/** A choice that does not suit the game waits for one that it does. Null leaves it to the engine. @param {Draft} fields @param {Subject} subject */
export const shownOf = ({ shown }, subject) =>
  shown !== 'grundy' && offered(subject).includes(shown) ? /** @type {Shown} */ (shown) : null;

/** @param {HTMLElement} group */
const inputsOf = (group) => /** @type {HTMLInputElement[]} */ (all(group, 'input'));

/** Shows a choice without making it. @param {HTMLElement} group @param {string} value */
function tick(group, value) {
  for (const input of inputsOf(group)) input.checked = input.value === value;
}

/** @param {string} label @param {HTMLInputElement} input */
const labelled = (label, input) =>
  el('div', { class: 'field' }, el('label', { for: input.id }, label), input);

export class ViewForm {
  #fields;
  #heaps;
  #min;
  #size;
  #mover;
  #shown;
  #sizeField = 'mapMax';

  /** @param {Draft} fields @param {{ onView: () => void, onGame: () => void }} listener */
  constructor(fields, { onView, onGame }) {
    this.#fields = fields;
    this.#heaps = segmented(fields, 'heaps', t('explore-heaps'), { 1: '1', 2: '2', 3: '3' });
    this.#mover = segmented(fields, 'mover', t('explore-mover'), { first: '', second: '' });
    this.#mover.hidden = true;
    this.#shown = segmented(fields, 'shown', t('explore-shown'), {
      grundy: t('explore-grundy-values'),
      score: t('explore-scores'),
      classes: t('explore-classes'),
      losing: t('explore-outcomes'),
      length: t('explore-lengths'),
    });
    this.#offer(['grundy', 'losing', 'length']);
    this.#min = lineInput(fields.min, { id: 'least', inputmode: 'numeric', placeholder: '0' }, (text) => {
      fields.min = text;
      onView();
    });
    this.#size = lineInput(fields.mapMax, { id: 'size', inputmode: 'numeric' }, (text) => {
      fields[this.#sizeField] = text;
      onView();
    });
    for (const choice of [this.#heaps, this.#shown]) choice.addEventListener('change', onView);
    this.#mover.addEventListener('change', onGame);
    this.element = el(
      'div',
      { class: 'view-form' },
      this.#heaps,
      labelled(t('explore-min'), this.#min),
      labelled(t('explore-size'), this.#size),
      this.#shown,
      this.#mover,
    );
  }

  /** @param {Subject} subject */
  show(subject) {
    const [{ outline, heaps }, fields] = [subject, this.#fields];
    this.#heaps.disabled = outline.heaps !== null || (outline.part ?? 1) > 1;
    tick(this.#heaps, String(heaps));
    this.#sizeField = sizeField(heaps);
    if (this.#size.value !== fields[this.#sizeField]) this.#size.value = fields[this.#sizeField];
    if (this.#min.value !== fields.min) this.#min.value = fields.min;
    this.#mover.hidden = !outline.players;
    all(this.#mover, 'span').forEach((name, index) => refill(name, [outline.players?.[index]]));
    tick(this.#mover, fields.mover);
    this.#offer(offered(subject));
    const shown = shownOf(fields, subject);
    if (shown) tick(this.#shown, shown);
  }

  /** @param {Grid} grid */
  showResult({ shown, offered: choices }) {
    for (const input of inputsOf(this.#shown)) input.disabled = !choices.some((one) => one === input.value);
    tick(this.#shown, shown);
  }

  /** @param {string} [field] of a request */
  markFault(field) {
    markInvalid(this.#min, field === 'min');
    markInvalid(this.#size, field === 'max');
  }

  /** @param {unknown[]} choices */
  #offer(choices) {
    for (const input of inputsOf(this.#shown))
      input.parentElement?.toggleAttribute('hidden', !choices.includes(input.value));
  }
}
