// Discovery, and the test of a guess.
/** @import { Counterexample, Watch } from '../protocol.js' */
/** @import { Exploration } from '../state/exploration.js' */
/** @import { Subject } from './subject.js' */
import { button, el } from '../dom.js';
import { ask } from '../engine.js';
import { lineInput, offsetOf, refill, segmented } from '../pages/fields.js';
import { t } from '../words/language.js';
import { complaint, faultOf, goThere, markInvalid } from './complaint.js';
import { checkView, discoveryView } from './conclusions.js';
import { OPENING_COMMENTS } from './examples.js';
import { Inquiry } from './inquiry.js';
import { panel } from './panel.js';
import { outlineOf, subjectOf } from './subject.js';
import { shownOf } from './view-form.js';

/** @type {Record<string, string>} */
const SAMPLE_GUESSES = {
  losing: 'xor(h) == 0',
  grundy: 'n % 4',
  length: '(n + 1) / 2',
  score: 'n % 2',
  holds: 'grundy(n + 4) == grundy',
  same_as: 'nim+max:3',
};

/** All that a result about the game depends on. @param {Exploration} exploration */
const gameOnScreen = ({ fields: { game, twists, mover, min, scope, heaps }, settings }) => [
  // They follow the language, and change no answer.
  game.replace(OPENING_COMMENTS, '#\n'),
  twists,
  mover,
  min.trim(),
  [...settings].filter(([, value]) => value.trim()),
  scope === 'any' ? scope : heaps,
];

export class Patterns {
  #exploration;
  #discovery;
  #check;
  #scope;
  #guess;
  #discover = button(t('patterns-discover'), () => this.#discovery.start(), 'primary');

  /**
   * @param {Exploration} exploration
   * @param {{ onEdit: () => void, visit: (counterexample: Counterexample) => void }} listener
   * @param {AbortSignal} left
   */
  constructor(exploration, { onEdit, visit }, left) {
    const { fields, asked } = (this.#exploration = exploration);
    this.#discovery = new Inquiry(
      {
        name: 'discovery',
        question: () => [gameOnScreen(exploration), fields.shown === 'length'],
        work: async (watch) =>
          (
            await this.#ask(
              (subject) => ({
                request: 'discover',
                length: shownOf(fields, subject) === 'length',
                programs: true,
              }),
              watch,
            )
          ).discovery,
        view: discoveryView,
      },
      asked,
      onEdit,
      left,
    );
    this.#check = new Inquiry(
      {
        name: 'check',
        question: () => [gameOnScreen(exploration), fields.guessKind, fields.guess],
        work: async (watch) => {
          const of = fields.guessKind;
          const request = { request: 'check', guess: { [of]: fields.guess } };
          const { check, heaps } = await this.#ask(() => request, watch);
          return { ...check, heaps, of };
        },
        view: (check) => checkView(check, visit),
        complain: (error) => this.#complaintOfGuess(error),
      },
      asked,
      onEdit,
      left,
    );
    const onScope = () => {
      fields.scope = anyHeaps.checked ? 'any' : 'pictured';
      onEdit();
    };
    const anyHeaps = el('input', { type: 'checkbox', checked: fields.scope === 'any', onchange: onScope });
    this.#scope = el('label', { class: 'scope', hidden: true }, anyHeaps, t('patterns-any-heaps'));
    const attributes = { 'aria-label': t('guess-label'), 'aria-describedby': 'guess-help' };
    this.#guess = lineInput(fields.guess, attributes, (text) => {
      fields.guess = text;
      onEdit();
    });
    this.element = panel(
      'patterns',
      t('patterns-title'),
      [this.#discover],
      this.#scope,
      el('div', { class: 'discovery' }, this.#discovery.element),
      this.#guessForm(onEdit),
    );
  }

  /** @param {() => void} onEdit */
  #guessForm(onEdit) {
    const { fields } = this.#exploration;
    const help = el('p', { id: 'guess-help', class: 'aside' });
    const showKind = () => {
      this.#guess.placeholder = t('guess-sample', { guess: SAMPLE_GUESSES[fields.guessKind] });
      /** @type {Record<string, string>} */
      const helps = { same_as: t('guess-help-game'), holds: t('guess-help-holds') };
      help.textContent = helps[fields.guessKind] ?? t('guess-help');
    };
    const kinds = segmented(fields, 'guessKind', t('guess-title'), {
      losing: t('guess-losing'),
      grundy: t('guess-grundy'),
      length: t('guess-length'),
      score: t('guess-score'),
      holds: t('guess-holds-kind'),
      same_as: t('guess-same_as'),
    });
    for (const follow of [showKind, onEdit]) kinds.addEventListener('change', follow);
    showKind();
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (fields.guess.trim()) this.#check.start();
      else this.#guess.focus();
    };
    const test = el('button', { class: 'button', type: 'submit' }, t('guess-test'));
    const line = el('div', { class: 'guess-line' }, this.#guess, test);
    return el('form', { class: 'guess', onsubmit }, kinds, line, help, this.#check.element);
  }

  /** @param {Subject} subject */
  show(subject) {
    const [{ heaps, players, has_scores }, { fields }] = [subject.outline, this.#exploration];
    this.#scope.hidden = heaps !== null;
    const isOfLengths = shownOf(fields, subject) === 'length';
    refill(this.#discover, [t(isOfLengths ? 'patterns-discover-lengths' : 'patterns-discover')]);
    for (const [kind, isApt] of Object.entries({ grundy: !players && !has_scores, score: has_scores }))
      this.element
        .querySelector(`.guess [value=${kind}]`)
        ?.parentElement?.toggleAttribute('hidden', !isApt && kind !== fields.guessKind);
  }

  resume() {
    this.#discovery.resume();
    this.#check.resume();
  }

  /** What was found of one game or guess must never stand beside another. */
  dropStale() {
    this.#discovery.dropIfStale();
    this.#check.dropIfStale();
    markInvalid(this.#guess, this.#check.element.querySelector('.go-there'));
  }

  /** A counterexample still refutes the guess once its own values are filled in. */
  keepRefutation() {
    this.#check.carryOver();
  }

  /**
   * Gives the reply, with the number of heaps that it speaks of. That is null for any number.
   * @param {(subject: Subject) => { request: string }} requestFor
   * @param {Watch} watch
   */
  async #ask(requestFor, watch) {
    const outline = await outlineOf(this.#exploration, watch);
    const subject = subjectOf(this.#exploration, outline);
    const heaps = this.#exploration.fields.scope === 'any' && outline.heaps === null ? null : subject.heaps;
    const min = this.#exploration.fields.min.trim() || 0;
    return { ...(await ask({ ...requestFor(subject), ...subject.written, heaps, min }, watch)), heaps };
  }

  /** @param {unknown} error */
  #complaintOfGuess(error) {
    const { kind, field, line, column = 1 } = faultOf(error);
    if (field !== 'guess') {
      const summary = line ? t('guess-bad-rule') : kind === 'bad_input' ? t('guess-untested') : undefined;
      return complaint(error, { summary });
    }
    markInvalid(this.#guess, true);
    const moveCaret = () => {
      const offset = line === 1 ? offsetOf(this.#guess.value, line, column) : this.#guess.value.length;
      this.#guess.focus();
      this.#guess.setSelectionRange(offset, offset);
    };
    return complaint(error, { summary: goThere(t('guess-bad'), moveCaret) });
  }
}
