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
/** Elsewhere these are names, which a rule is free to use. Each is told by the text before and after it. */
const SOFT_KEYWORDS = [
  { words: 'assume draws players payoff letters', before: /(^|[;；]|\btwist)\s*$/, after: /^/ },
  { words: 'win lose draw', before: /(^|[;；])\s*$/, after: /^\s+if\b/ },
  { words: 'wins', before: /(^|[;；])\s*\p{XID_Continue}+\s+$/u, after: /^\s+if\b/ },
  { words: 'gain remove exactly', before: /(\bmove|\bfor|\bin|[,，])\s*$/, after: /^(\s*[\w(]|\s+-[^=\s])/u },
  { words: 'into by', before: /[\p{XID_Continue})\]]\s+$/u, after: /^\s+[\p{XID_Continue}([]/u },
];
/** Characters on each side. A line may be very long. */
const CONTEXT = 40;
const CALLED_BUILTINS = [
  'sum',
  'partitions',
  'distinct',
  'mex',
  'targets',
  'neighbours',
  'sorted',
  'valuation',
  'bit_length',
];
const TOKEN = /'[^'\s]+'|"[^"\s]+"|[#＃].*|[\p{XID_Continue}]+|\s+|[-+*/<>=!&|]+|./gsu;

/** @param {string} line @param {number} start @param {string} token */
function isSoftKeyword(line, start, token) {
  const soft = SOFT_KEYWORDS.find(({ words }) => words.split(' ').includes(token));
  const end = start + token.length;
  return (
    soft?.before.test(line.slice(Math.max(start - CONTEXT, 0), start)) &&
    soft.after.test(line.slice(end, end + CONTEXT))
  );
}

/** @param {string} line @param {number} start of the token, in code units @param {string} token */
function kindOf(line, start, token) {
  if (/^[#＃]/.test(token)) return 'comment';
  if (/^(\d|['"].)/.test(token)) return 'number';
  if (CALLED_BUILTINS.includes(token) && line[start + token.length] === '(') return 'builtin';
  return isSoftKeyword(line, start, token) ? 'keyword' : KIND_OF_WORD.get(token);
}

/**
 * @param {string} line
 * @param {number} [faultColumn] from 1, in characters. The token there is marked, or else the end of the line.
 */
export function highlighted(line, faultColumn = 0) {
  let column = 1;
  const nodes = [...line.matchAll(TOKEN)].map(({ 0: token, index }) => {
    const [start, kind] = [column, kindOf(line, index, token)];
    column += [...token].length;
    if (start <= faultColumn && faultColumn < column) return el('mark', {}, token);
    return kind ? el('span', { class: kind }, token) : token;
  });
  return faultColumn >= column ? [...nodes, el('mark', { class: 'at-end' })] : nodes;
}
