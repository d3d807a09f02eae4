// What the Explore page holds, and the link that it travels in. docs/internals/formats.md gives the format.
// A link holds questions and never answers, so it cannot make the page claim anything.
/** @import { Saved } from '../protocol.js' */
/** @import { Entry } from './address.js' */
import { Failure } from '../engine.js';
import { decodeLink, encodeLink } from './link.js';
import { keep, recall } from './visit.js';

/**
 * @typedef {object} Exploration
 * @property {import('../pages/fields.js').Draft} fields as typed or chosen
 * @property {Map<string, string>} settings
 * @property {[x: number, y: number]} cell the chosen one, or where the table is open
 * @property {string | null} position as typed, or null while it is the chosen cell's
 * @property {[left: number, bottom: number, span: number] | null} zoom in cells, or null for the whole picture
 * @property {Set<string>} asked the inquiries whose results are on show
 */

const VERSION = 3;
const FIRST_FIELDS = {
  game: '',
  twists: '',
  mover: 'first',
  heaps: '1',
  min: '',
  sequenceMax: '100',
  mapMax: '31',
  shown: 'grundy',
  length: 'unasked',
  columns: '',
  values: 'unasked',
  scope: 'pictured',
  guessKind: 'losing',
  guess: '',
};
const FIRST_CELL = [15, 13];
const CHOICES = {
  mover: ['first', 'second'],
  heaps: ['1', '2', '3'],
  shown: ['grundy', 'losing', 'length', 'score', 'classes'],
  length: ['unasked', 'asked'],
  values: ['unasked', 'asked'],
  scope: ['pictured', 'any'],
  guessKind: ['losing', 'grundy', 'length', 'score', 'holds', 'same_as'],
};
const INQUIRIES = ['check', 'discovery'];
const MOST_MATCHES = 20;

/** @param {Exploration} exploration */
export function exploreLink({ fields, settings, asked, ...view }) {
  const contents = { ...fields, settings: Object.fromEntries(settings), ...view, asked: [...asked].sort() };
  return `#/explore/${encodeLink(contents, VERSION)}`;
}

/** @param {unknown} value @returns {value is Record<string, any>} */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
/** @param {unknown} value */
const isText = (value) => typeof value === 'string';
/** @param {any} value */
const isSize = (value) => Number.isSafeInteger(value) && value >= 0;
/** @param {unknown} value @param {(item: any) => boolean} isItem @param {number} [length] */
const isList = (value, isItem, length) =>
  Array.isArray(value) && value.every(isItem) && value.length === (length ?? value.length);

/** A field drops line breaks, and the engine must be asked just what the field shows. @param {string} text */
const oneLine = (text) => text.replace(/[\r\n]/g, ' ');
/** @param {Record<string, string>} texts @returns {[string, string][]} */
const onOneLine = (texts) => Object.entries(texts).map(([name, text]) => [name, oneLine(text)]);

/** @param {unknown} condition @returns {asserts condition} */
function demand(condition) {
  if (!condition) throw new Failure({ kind: 'damaged_link' });
}

/** Whatever `contents` lacks is as on a first visit. @param {Record<string, any>} contents @returns {Exploration} */
export function explorationOf(contents) {
  const { game, settings = {}, cell = FIRST_CELL, position = null, zoom = null, asked = [] } = contents;
  const fields = Object.fromEntries(
    Object.entries(FIRST_FIELDS).map(([name, first]) => [name, contents[name] ?? first]),
  );
  demand(isText(game) && Object.values(fields).every(isText));
  demand(Object.entries(CHOICES).every(([name, allowed]) => allowed.includes(fields[name])));
  demand(isRecord(settings) && Object.values(settings).every(isText));
  demand(isList(cell, isSize, 2) && (position === null || isText(position)));
  demand(zoom === null || isList(zoom, Number.isFinite, 3));
  demand(isList(asked, (name) => INQUIRIES.includes(name)));
  return {
    fields: { ...Object.fromEntries(onOneLine(fields)), game },
    settings: new Map(onOneLine(settings)),
    cell,
    position: position && oneLine(position),
    zoom,
    asked: new Set(asked),
  };
}

/** Its position was a list of numbers. @param {Record<string, any>} contents */
function fromVersion1({ position = [], ...contents }) {
  demand(isList(position, isSize));
  if (position.length === 0) return contents;
  return { ...contents, position: position.join(', '), cell: [position[0], position[1] ?? FIRST_CELL[1]] };
}

/** Version 2 only lacks fields. @param {string[]} path */
function explorationAt(path) {
  const contents = decodeLink(path, VERSION);
  demand(isRecord(contents));
  return explorationOf(path[0] === '1' ? fromVersion1(contents) : contents);
}

/** @param {string} link */
const explorationIn = (link) => explorationAt(link.split('/').slice(2));

/** As the visit's latest, and for a step of the history whose address is an edit behind. @param {Exploration} exploration @param {Entry} step */
export function keepExploration(exploration, step) {
  const link = exploreLink(exploration);
  keep('explore', link);
  step.keep('explore', link === step.address ? undefined : link);
}

/** A step's own exploration, or else the visit's latest, if it has one. @param {Entry} step @param {string[]} path of its address @returns {Exploration | undefined} */
export function openExploration(step, path) {
  const unwritten = step.recall('explore', explorationIn);
  if (!unwritten && path.some(Boolean)) return explorationAt(path);
  const link = unwritten ?? recall('explore', explorationIn);
  return link && explorationIn(link);
}

/** The same for a match and for each rematch. @param {Saved} saved */
const openingOf = ({ game, settings, heaps }) => JSON.stringify([game, settings, heaps]);

/** @returns {[opening: string, link: string][]} the latest first */
const matchesPlayed = () =>
  recall('explore-matches', (list) => isList(list, (pair) => isList(pair, isText, 2))) ?? [];

/** @param {Saved} saved a match that starts from a position of this exploration @param {Exploration} exploration */
export function keepWayBack(saved, exploration) {
  const others = matchesPlayed().filter(([opening]) => opening !== openingOf(saved));
  keep('explore-matches', [[openingOf(saved), exploreLink(exploration)], ...others].slice(0, MOST_MATCHES));
}

/** The link of the exploration that a match was started from, if there is one. @param {Saved} saved */
export const wayBackToExplore = (saved) =>
  matchesPlayed().find(([opening]) => opening === openingOf(saved))?.[1];
