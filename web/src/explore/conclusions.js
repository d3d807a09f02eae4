// The results of a check and of a discovery, as cards.
/** @import { Check, Conclusion, Counterexample, Discovery, Finding, Quotient } from '../protocol.js' */
/** @import { Child } from '../dom.js' */
import { button, el } from '../dom.js';
import { counterexampleText, findingText, reachText } from '../words/findings.js';
import { capitalised, said, t } from '../words/language.js';
import { download } from './downloads.js';
import { highlighted } from './highlight.js';
import { programButtons } from './programs.js';

/** The page's own sentences know nothing of premises, lengths, scores or draws. @param {Conclusion} conclusion */
const needsEnginesWords = ({ verdict, has_premises, of, range }) =>
  verdict !== 'refuted' &&
  (has_premises || range?.undecided || ['length', 'score', 'outcome'].includes(of ?? ''));

/** @param {string} formula */
const formulaView = (formula) => el('code', { class: 'formula', lang: 'en' }, highlighted(formula));

/** Each may run to thousands of terms, and then scrolls. @param {Quotient} quotient */
const quotientView = ({ presentation, losing_elements, elements }) =>
  el(
    'dl',
    { class: 'quotient' },
    [
      [t('finding-quotient-monoid'), presentation.replaceAll(' = ', '\u00a0=\u00a0')],
      [t('finding-quotient-losing'), losing_elements.join(', ')],
      [t('finding-quotient-heaps'), elements.join(', ')],
    ].flatMap(([name, terms]) => [
      el('dt', { class: 'aside' }, name),
      el('dd', { class: 'formula', lang: 'en', tabindex: 0 }, withPowers(terms)),
    ]),
  );

/** @param {string} terms such as `ab^2` */
const withPowers = (terms) =>
  terms.split(/\^(\d+)/).map((piece, index) => (index % 2 ? el('sup', {}, piece) : piece));

/** @param {Conclusion} conclusion @param {...Child} statement */
function conclusionCard(conclusion, ...statement) {
  const { verdict, certificate, words, reason_words, scope_words } = conclusion;
  const save = () => download('nimlab-certificate.json', certificate ?? '', 'application/json');
  const saving = certificate && button(t('patterns-certificate'), save, 'small');
  if (needsEnginesWords(conclusion))
    return el(
      'div',
      { class: `finding ${verdict}` },
      el('p', { class: 'in-full' }, capitalised(said(words))),
      saving,
      programButtons(conclusion),
    );
  const doubt = verdict === 'checked' && reason_words && t('reach-doubt', { reason: said(reason_words) });
  return el(
    'div',
    { class: `finding ${verdict}` },
    el(
      'p',
      {},
      el('b', { class: 'badge' }, t(`verdict-${verdict}`)),
      ' ',
      el('span', { class: 'aside' }, reachText(conclusion)),
    ),
    statement,
    scope_words && el('p', { class: 'aside' }, capitalised(said(scope_words))),
    doubt && el('p', { class: 'aside' }, doubt),
    saving,
    programButtons(conclusion),
  );
}

/** @param {Finding} finding */
const findingCard = (finding) =>
  conclusionCard(
    finding,
    !needsEnginesWords(finding) && el('p', {}, findingText(finding)),
    finding.kind === 'formula' && formulaView(finding.formula),
    finding.kind === 'quotient' && quotientView(finding),
    finding.kind === 'recurrence' &&
      formulaView(`${finding.test} ? ${finding.value} : g(${finding.smaller})`),
  );

/** @param {Discovery} discovery */
export const discoveryView = ({ findings, tried_words }) => [
  ...findings.map(findingCard),
  !findings.length && el('p', {}, t('patterns-none')),
  tried_words.length > 0 &&
    el(
      'details',
      {},
      el('summary', {}, t('patterns-tried')),
      el(
        'ul',
        { class: 'aside tried' },
        tried_words.map((line) => el('li', {}, said(line))),
      ),
    ),
];

/** @param {Check & { heaps: number | null }} check with the number of heaps that was asked for @param {(counterexample: Counterexample) => void} visit */
export function checkView(check, visit) {
  const { verdict, heaps, counterexample, words, reason_words } = check;
  // Asked about any number of heaps, a formula may still speak of just one. The engine says which.
  const claim = heaps === null ? capitalised(said(words)) : t('guess-holds', { n: heaps });
  return conclusionCard(
    check,
    verdict === 'proved' && el('p', {}, claim),
    counterexample && el('p', {}, counterexampleText(counterexample, reason_words)),
    counterexample && button(t('guess-show'), () => visit(counterexample), 'small'),
  );
}
