// From the fields of the page to the game that the engine is asked about.
/** @import { Outline, Watch } from '../protocol.js' */
/** @import { Exploration } from '../state/exploration.js' */
import { ask, Failure } from '../engine.js';

/** @typedef {Awaited<ReturnType<typeof subjectOf>>} Subject */

/** @param {Exploration} exploration @param {Watch} watch */
export async function subjectOf({ fields, settings }, { signal }) {
  const { game, heaps } = fields;
  if (!game.trim()) throw new Failure({ kind: 'no_rule' });
  const twists = fields.twists
    .normalize('NFKC')
    .split(/[\s+,、]+/)
    .filter(Boolean)
    .join('+');
  /** @type {Outline} */
  const outline = (await ask({ request: 'outline', game }, { signal })).outline;
  // A value stays in the page while its name is out of the rule, as it is in the middle of an edit.
  const given = outline.settings.flatMap(({ name }) => {
    const value = settings.get(name)?.trim();
    return value ? [/** @type {const} */ ([name, value])] : [];
  });
  const twisted = outline.name === null ? `${game}\ntwist ${twists}` : `${game.trim()}+${twists}`;
  return {
    outline,
    twists,
    written: { game: twists ? twisted : game, settings: Object.fromEntries(given) },
    // Up to three heaps, parts of two or more fit only once.
    heaps: outline.heaps ?? (outline.part && outline.part > 1 ? outline.part : Number(heaps)),
  };
}

/** Reads a size as people type it: `1e5`, `10^5`, `100_000`, or in full-width digits. @param {string} text */
export function readSize(text) {
  if (/[⁰¹²³⁴-⁹]/.test(text)) return undefined;
  const plain = text.normalize('NFKC').trim().replaceAll('_', '');
  const [, base, operator, exponent] = /^(\d+)(?:(e|\^|\*\*)(\d+))?$/i.exec(plain) ?? [];
  const size = operator && !/e/i.test(operator) ? Number(base) ** Number(exponent) : Number(base && plain);
  return Number.isSafeInteger(size) ? size : undefined;
}
