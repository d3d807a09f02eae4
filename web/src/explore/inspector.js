// One position: who wins it and how, and the way into a game from there.
// The engine reads what is typed. An answer is held with its question, and shown only while that is the one on screen.
/** @import { Player, Solution, Watch } from '../protocol.js' */
/** @import { Exploration } from '../state/exploration.js' */
/** @import { Cell, Cells } from './cells.js' */
/** @import { Subject } from './subject.js' */
import { announce, button, el, fill } from '../dom.js';
import { ask, Failure } from '../engine.js';
import { lineInput } from '../pages/fields.js';
import { progressText } from '../words/findings.js';
import { t } from '../words/language.js';
import { answerView, targetsOf, valueView } from './answer.js';
import { complaint, faultOf, markInvalid } from './complaint.js';
import { Job } from './job.js';
import { shownOf } from './view-form.js';

/** A pointer on its way crosses many cells. */
const SETTLING_MILLISECONDS = 50;
/** Most pictures come sooner, and need not share the engine. */
const HEAD_START_MILLISECONDS = 250;
/** A value is extra, so it waits until the pointer has come to rest. */
const VALUE_MILLISECONDS = 200;

/**
 * @typedef {object} Listener
 * @property {() => void} onEdit
 * @property {(cell: Cell | undefined, targets: Cell[]) => void} mark the cell of the position, and where its winning moves lead
 * @property {(cell: Cell) => void} reveal the cell of a position that was just typed
 * @property {(request: Subject['written'] & { heaps: string, computer: Player }, watch: Watch) => Promise<void>} openMatch
 */

export class Inspector {
  #names = el('code', { 'aria-hidden': 'true' });
  /** Lies over the field, so that pointing never replaces what was typed. */
  #pointedText = el('span', { class: 'pointed', 'aria-hidden': 'true' });
  #help = el('p', { id: 'position-help', class: 'aside' });
  #answer = el('div', { class: 'answer' });
  #value = el('div', { class: 'value' });
  #refusal = el('div', { class: 'error', role: 'alert' });
  #step = el('span');
  #working = el(
    'p',
    { class: 'aside working' },
    this.#step,
    button(t('explore-cancel'), () => this.cancel(), 'small'),
  );
  #playButtons = [
    button(t('cell-play'), () => this.play('second'), 'primary'),
    button(t('cell-play-second'), () => this.play('first'), 'small quiet'),
  ];
  #exploration;
  #listener;
  #input;
  #counting = el('input', { type: 'checkbox', onchange: () => this.#chooseLength() });
  #solving;
  #valuing;
  #starting;
  /** @type {Subject | undefined} */
  #subject;
  /** Always of the subject. @type {Cells | undefined} */
  #cells;
  /** @type {Cell | undefined} */
  #pointed;
  /** The sizes of the chosen cell. @type {string[]} */
  #chosen = [];
  /** @type {{ question?: string, solution?: Solution, error?: unknown }} */
  #asked = {};
  /** Why there is no picture, which need not be said twice. @type {unknown} */
  #told;
  #isAnnounced = false;
  #isRevealed = true;

  /** @param {Exploration} exploration @param {Listener} listener @param {AbortSignal} left */
  constructor(exploration, listener, left) {
    this.#exploration = exploration;
    this.#listener = listener;
    this.#solving = new Job(left);
    this.#valuing = new Job(left);
    this.#starting = new Job(left);
    const attributes = { id: 'position', enterkeyhint: 'done', 'aria-describedby': 'position-help' };
    this.#input = lineInput(exploration.position ?? '', attributes, (text) => this.type(text));
    this.#input.addEventListener('keydown', ({ key }) => key === 'Enter' && this.#retry());
    this.element = el(
      'div',
      { class: 'inspector' },
      el(
        'div',
        { class: 'field' },
        el('label', { for: 'position' }, t('cell-title')),
        this.#names,
        el('div', { class: 'position' }, this.#input, this.#pointedText),
        this.#help,
      ),
      el('label', { class: 'scope' }, this.#counting, t('cell-ask-length')),
      this.#answer,
      el('div', { class: 'choices' }, this.#playButtons),
      this.#refusal,
    );
  }

  /** @param {Subject} [subject] none while the rule on screen is unread or unusable @param {Cells} [cells] its picture */
  setGame(subject, cells) {
    [this.#subject, this.#cells, this.#pointed, this.#told] = [subject, cells, undefined, undefined];
    if (subject) this.#help.textContent = t('cell-help', { sample: samplePosition(subject.heaps) });
    if (cells) this.#names.textContent = cells.grid.axes.join(', ');
    else if (subject && subject.heaps !== this.#chosen.length) this.#names.textContent = '';
    this.#update();
  }

  /** @param {unknown} error that the page shows in place of the picture */
  setTold(error) {
    this.#told = error;
    this.#show();
  }

  /** @param {string} text */
  type(text) {
    this.#exploration.position = text;
    [this.#pointed, this.#isAnnounced, this.#isRevealed] = [undefined, true, false];
    this.#listener.onEdit();
    this.#update();
  }

  /** After a change of the exploration's cell. */
  followCell() {
    [this.#pointed, this.#isAnnounced] = [undefined, true];
    this.#update();
  }

  /** @param {Cell} [cell] none when the pointer leaves */
  point(cell) {
    if (String(cell) === String(this.#pointed)) return;
    [this.#pointed, this.#isAnnounced] = [cell, false];
    this.#update();
  }

  cancel() {
    if (!this.#isWorking) return;
    if (this.#working.contains(document.activeElement)) this.#input.focus();
    this.#solving.stop();
    this.#settle({ error: new Failure({ kind: 'cancelled' }) });
  }

  /** @param {Player} computer */
  play(computer) {
    if (!this.#subject) return;
    const opening = { ...this.#subject.written, heaps: this.#text, computer };
    this.#starting.start(
      (watch) => this.#listener.openMatch(opening, watch),
      (error) => fill(this.#refusal, complaint(error, { summary: t('cell-cannot-play') })),
    );
  }

  #chooseLength() {
    this.#exploration.fields.length = this.#counting.checked ? 'asked' : 'unasked';
    this.#isAnnounced = true;
    this.#listener.onEdit();
    this.#update();
  }

  #retry() {
    if (!this.#asked.error) return;
    this.#asked = {};
    this.#update();
  }

  /** The position on screen, if it comes from a cell and so needs no reading. */
  get #sizes() {
    if (this.#pointed) return this.#cells?.positionAt(this.#pointed);
    return this.#exploration.position === null ? this.#chosen : undefined;
  }

  get #text() {
    return this.#sizes?.join(', ') ?? this.#exploration.position ?? '';
  }

  get #isWorking() {
    const { question, solution, error } = this.#asked;
    return Boolean(question && !solution && !error);
  }

  #update() {
    const [{ cell, position, fields }, subject, cells] = [this.#exploration, this.#subject, this.#cells];
    if (cells) this.#chosen = cells.positionAt(cells.nearest(cell));
    else if (subject && subject.heaps !== this.#chosen.length) this.#chosen = unpictured(cell, subject.heaps);
    const inField = position ?? this.#chosen.join(', ');
    if (this.#input.value !== inField) this.#input.value = inField;
    this.#pointedText.textContent = this.#pointed ? this.#text : '';

    // A picture of lengths always has them for its positions too.
    if (subject) this.#counting.disabled = shownOf(fields, subject) === 'length';
    const length = (this.#counting.checked = this.#counting.disabled || fields.length === 'asked');

    const request =
      subject && this.#text.trim() ? { ...subject.written, heaps: this.#text, length } : undefined;
    const question = JSON.stringify(request);
    if (question !== this.#asked.question) {
      this.#asked = { question };
      this.#solving.stop();
      this.#valuing.stop();
      this.#starting.stop();
      fill(this.#value);
      fill(this.#refusal);
      this.#step.textContent = t('explore-working');
      if (request)
        this.#solving.start(
          async (watch) => this.#settle(await ask({ request: 'solve', ...request }, watch)),
          (error) => this.#settle({ error }),
          (progress) => (this.#step.textContent = progressText(progress)),
          cells ? SETTLING_MILLISECONDS : HEAD_START_MILLISECONDS,
        );
    }
    this.#show();
  }

  /** @param {{ solution?: Solution, error?: unknown }} result */
  #settle(result) {
    const isAnnounced = this.#isAnnounced;
    Object.assign(this.#asked, result);
    this.#show();
    if (result.solution?.grundy === null) this.#askValue(isAnnounced);
  }

  /** It is a request of its own, so that it can neither hold up the answer nor fail it. @param {boolean} isAnnounced */
  #askValue(isAnnounced) {
    if (!this.#subject || this.#subject.outline.has_scores || this.#cells?.grid.offered.includes('grundy'))
      return;
    const { written, outline } = this.#subject;
    const request = { request: 'value', ...written, heaps: this.#text };
    const ignore = () => {};
    this.#valuing.start(
      async (watch) => {
        fill(this.#value, valueView((await ask(request, watch)).value, outline.players?.[0]));
        if (isAnnounced && this.#value.innerText) announce(this.#value.innerText);
      },
      ignore,
      ignore,
      VALUE_MILLISECONDS,
    );
  }

  #show() {
    const [{ question, solution, error }, cells] = [this.#asked, this.#cells];
    const heaps = question ? (solution?.heaps ?? this.#sizes) : undefined;
    const isUnread = faultOf(error).field === 'heaps';
    const isLeftOut = Boolean(heaps && cells?.valuesAt(heaps)?.outcome === 'left_out');
    markInvalid(this.#input, isUnread);
    for (const play of this.#playButtons) play.disabled = !question || isUnread || isLeftOut;
    fill(
      this.#answer,
      heaps && answerView(heaps, cells, solution, this.#value),
      !isLeftOut && this.#status(),
    );

    const cell = heaps && cells?.cellOf(heaps);
    if (solution && cells && !this.#isRevealed) {
      this.#isRevealed = true;
      if (cell && !this.#pointed) this.#listener.reveal(cell);
    }
    this.#listener.mark(cell, solution && cells ? targetsOf(solution, cells) : []);
    if ((solution || error) && this.#isAnnounced) {
      this.#isAnnounced = false;
      announce(this.#answer.innerText);
    }
  }

  /** Why there is no solution. */
  #status() {
    const { question, error } = this.#asked;
    const aside = (/** @type {string} */ text) => el('p', { class: 'aside' }, text);
    if (!this.#subject) return this.#told ? aside(t('cell-no-rule')) : undefined;
    if (!question) return aside(t('cell-no-position'));
    if (!error) return this.#isWorking && this.#working;
    const { kind, field, message } = faultOf(error);
    if (kind === 'cancelled') return aside(t('explore-cancelled'));
    if (kind === 'bad_input' && message === faultOf(this.#told).message) return aside(t('cell-no-rule'));
    const summary = field === 'heaps' ? t('cell-unread') : undefined;
    return el('div', { class: 'error' }, complaint(error, { summary }));
  }
}

/** A position to start from, where no picture offers one. @param {Cell} cell @param {number} heaps */
const unpictured = (cell, heaps) =>
  Array.from({ length: heaps }, (_, index) => String(heaps > 3 ? index + 1 : (cell[index] ?? 0)));

/** It shows both how to write a large heap, and what goes between heaps. @param {number} heaps */
const samplePosition = (heaps) => ['10^18+1', '4', '5', '6', '7', '8'].slice(0, heaps).join(', ');
