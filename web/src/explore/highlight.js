// Colours for rule text. It only guesses: the engine alone says what a rule means.
import { el } from '../dom.js';

const KINDS = {
  keyword:
    'param require heaps sum of memory let move twist misere split times for if in each some up to and or not',
  builtin:
    'abs isqrt popcount len count divisors digits gcd min max xor all any primes squares factorials fibonacci',
};
const KIND_OF_WORD = new Map(
  Object.entries(KINDS).flatMap(([kind, words]) => words.split(' ').map((word) => [word, kind])),
);
const TOKEN = /[#＃].*|[\p{XID_Continue}]+|\s+|[-+*/<>=!&|]+|./gsu;

/** @param {string} token @param {string | undefined} next */
function kindOf(token, next) {
  if (/^[#＃]/.test(token)) return 'comment';
  if (/^\d/.test(token)) return 'number';
  return token === 'sum' && next === '(' ? 'builtin' : KIND_OF_WORD.get(token);
}

/**
 * @param {string} line
 * @param {number} [faultColumn] from 1, in characters. The token there is marked, or else the end of the line.
 */
export function highlighted(line, faultColumn = 0) {
  let column = 1;
  const tokens = line.match(TOKEN) ?? [];
  const nodes = tokens.map((token, index) => {
    const [start, kind] = [column, kindOf(token, tokens[index + 1])];
    column += [...token].length;
    if (start <= faultColumn && faultColumn < column) return el('mark', {}, token);
    return kind ? el('span', { class: kind }, token) : token;
  });
  return faultColumn >= column ? [...nodes, el('mark', { class: 'at-end' })] : nodes;
}
