// What is said of one position. Sizes may have any number of digits, so they stay text.
/** @import { Move, PositionValue, Solution } from '../protocol.js' */
/** @import { Cell, Cells } from './cells.js' */
import { el } from '../dom.js';
import { positionText, shortened } from '../words/findings.js';
import { capitalised, said, t } from '../words/language.js';

const MOST_LISTED = 6;

/** @param {string[]} heaps @param {Move} move */
const after = (heaps, { changes }) =>
  heaps.flatMap((size, index) => changes.find(({ heap }) => heap === index + 1)?.to ?? size);

/** A row in letters is shown as one word. @param {string | null} [letters] */
const spelled = (letters) => (letters ? [letters] : undefined);

/** @param {Solution} solution */
function headingOfMoves({ outcome, moves, length, score }) {
  if (!moves.length) return outcome === 'win' && t('cell-no-moves');
  return t(
    outcome === 'win' && length === undefined && score === undefined ? 'cell-moves' : 'cell-best-moves',
  );
}

/** @param {Solution} solution */
function moveList(solution) {
  const [{ heaps, moves, move_words, letters, truncated }, heading] = [solution, headingOfMoves(solution)];
  if (!heading) return [];
  const rest = moves.length - MOST_LISTED;
  /** @param {Move} move @param {number} index */
  const item = (move, index) =>
    el(
      'li',
      {},
      capitalised(shortened(said(move_words[index]))),
      ' ',
      el(
        'span',
        { class: 'aside' },
        `→\u00a0${positionText(spelled(letters?.[index + 1]) ?? after(heaps, move), move.memory)}`,
      ),
    );
  return [
    el('p', { class: 'aside' }, heading),
    el('ul', { class: 'winning-moves' }, moves.slice(0, MOST_LISTED).map(item)),
    (rest > 0 || truncated) &&
      el(
        'p',
        { class: 'aside' },
        rest > 0 ? t('cell-more-moves', { n: truncated ? `${rest}+` : rest }) : t('cell-maybe-more'),
      ),
  ];
}

/** How the position stands to the picture. @param {string[]} heaps @param {Cells} cells */
function note(heaps, cells) {
  if (heaps.length !== cells.heaps) return t('cell-other-heaps', { n: heaps.length });
  const cell = cells.cellOf(heaps);
  if (!cell) return t('cell-outside');
  return cells.heaps === 3 && cells.thirdHeapText(cell);
}

/**
 * What adds in a sum, and the genus.
 * @param {PositionValue} found
 * @param {string} [left] the first-named player
 */
export function valueView({ kind, value, mean, temperature, quotient, genus, tame }, left) {
  return [
    value && el('p', {}, t(`cell-value-${kind}`, { value: shortened(value) })),
    mean && temperature && el('p', {}, t('cell-mean-and-temperature', { mean, temperature })),
    value && left && el('p', { class: 'aside' }, t('cell-left', { name: left })),
    genus && el('p', {}, t(tame ? 'cell-genus-tame' : 'cell-genus-wild', { genus })),
    quotient &&
      el(
        'details',
        {},
        el('summary', {}, t('cell-quotient')),
        el('p', { class: 'presentation', tabindex: 0 }, quotient),
      ),
  ];
}

/**
 * The picture knows the value of its own cells at once, and the solution adds the moves.
 * @param {string[]} heaps
 * @param {Cells | undefined} cells of the same game
 * @param {Solution | undefined} solution
 * @param {HTMLElement} value where any other value is told, once it comes
 */
export function answerView(heaps, cells, solution, value) {
  const pictured = cells?.valuesAt(heaps);
  const outcome = solution?.outcome ?? pictured?.outcome;
  const grundy = solution?.grundy ?? pictured?.grundy;
  const { length, score } = solution ?? pictured ?? {};
  const remark = cells && note(heaps, cells);
  return [
    el('p', { class: 'answered' }, positionText(spelled(solution?.letters?.[0]) ?? heaps)),
    outcome && el('p', { class: `outcome ${outcome}` }, t(`cell-${outcome}`)),
    solution?.winner && el('p', {}, t('cell-winner', { name: solution.winner })),
    pictured?.outcomeClass && el('p', {}, capitalised(pictured.outcomeClass)),
    score && el('p', {}, t('cell-score', { score })),
    length && el('p', {}, t('cell-length', { n: length })),
    grundy && el('p', {}, t('cell-grundy', { value: shortened(grundy) })),
    value,
    remark && el('p', { class: 'aside' }, remark),
    ...(solution ? moveList(solution) : []),
  ];
}

/**
 * The cells that the listed moves lead to. There is none after a split, or where a memory, a third heap or the other
 * player's turn is out of sight. Among ranked moves, only the first is sure to be best.
 * @param {Solution} solution
 * @param {Cells} cells
 * @returns {Cell[]}
 */
export function targetsOf({ heaps, moves, length, score, winner }, cells) {
  const isOfOneMover = winner !== undefined && cells.grid.shown !== 'classes';
  if (cells.heaps === 3 || isOfOneMover || !cells.cellOf(heaps)) return [];
  return moves.slice(0, length || score ? 1 : undefined).flatMap((move) => {
    const cell = Object.keys(move.memory).length === 0 && cells.cellOf(after(heaps, move));
    return cell ? [cell] : [];
  });
}
