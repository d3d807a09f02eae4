// Findings, checks and progress in words, made from their structured form.
/** @import { Bilingual, Conclusion, Counterexample, Finding, Progress } from '../protocol.js' */
import { said, sentences, t, tIfKnown } from './language.js';

const LONG_NUMBER = /\d{121,}/g;
const MOST_CHARACTERS = 400;

/** Empty for a kind that this page does not know. @param {Finding} finding */
export function findingText(finding) {
  const scope =
    finding.heaps === undefined ? t('finding-any-heaps') : t('finding-heaps', { n: finding.heaps });
  switch (finding.kind) {
    case 'period': {
      const { preperiod, period, saltus } = finding;
      return saltus
        ? t('finding-saltus', { preperiod, period, saltus })
        : t('finding-period', { preperiod, period });
    }
    case 'formula':
      return t(`finding-${finding.of}`, { scope });
    case 'recurrence':
      return t('finding-recurrence');
    case 'automaton': {
      const { places = [] } = finding;
      const values = { base: places[1] ?? '', places: places.join(', ') };
      const numeration = tIfKnown(`numeration-${finding.numeration}`, values) ?? finding.numeration;
      return t('finding-automaton', { scope, numeration, states: finding.states });
    }
    case 'quotient': {
      const { order, losing, tame, preperiod = 0, period } = finding;
      return sentences(
        t('finding-quotient', { order, losing }),
        t(tame ? 'finding-quotient-tame' : 'finding-quotient-wild'),
        ...(period ? [t('finding-quotient-period', { preperiod, period })] : []),
      );
    }
    default:
      return '';
  }
}

/** How far a conclusion holds. @param {Conclusion & { max?: number }} conclusion */
export function reachText({ verdict, range, max }) {
  if (verdict === 'refuted') return '';
  if (max !== undefined) return t('reach-heaps-to', { max });
  if (verdict === 'proved') return t('reach-all');
  const tables = range?.tables.map(({ heaps, max }) => t('reach-table', { n: heaps, max })) ?? [];
  const swept = Object.entries(range?.swept ?? {}).map(
    ([name, [least, most]]) => `${least} ≤ ${name} ≤ ${most}`,
  );
  return sentences(
    t('reach-range', { range: [...tables, ...swept].join(t('join-list')) }),
    t('reach-no-more'),
  );
}

/** Without the middle of any number too long to read, or the end of a text as long as a million heaps. @param {string} text */
export function shortened(text) {
  const brief = text.replace(LONG_NUMBER, (digits) =>
    t('number-long', { start: digits.slice(0, 12), end: digits.slice(-12), digits: digits.length }),
  );
  return brief.length > MOST_CHARACTERS ? `${brief.slice(0, MOST_CHARACTERS)}…` : brief;
}

/** @param {Record<string, string>} values */
const equations = (values) => Object.entries(values).map(([name, value]) => `${name} = ${value}`);

/** @param {string[]} heaps @param {Record<string, string>} memory */
export const positionText = (heaps, memory = {}) =>
  `(${shortened([heaps.join(', '), ...equations(memory)].join('; '))})`;

/** @param {Counterexample} counterexample @param {Bilingual} [reason] what is true there, and what the guess gives */
export function counterexampleText({ heaps, params, memory }, reason) {
  const position = [positionText(heaps), ...equations({ ...params, ...memory })].join(t('join-list'));
  return reason
    ? t('guess-counterexample-because', { position, reason: said(reason) })
    : t('guess-counterexample', { position });
}

/** @param {Progress} progress */
export function progressText({ unit, done, total }) {
  const count = [done, ...(total ? [total] : [])].map((number) => number.toLocaleString('en')).join(' / ');
  return t('progress-count', { unit: tIfKnown(`unit-${unit.replaceAll(' ', '-')}`) ?? unit, count });
}
