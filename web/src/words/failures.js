/** @import { Reason } from '../protocol.js' */
import { Failure } from '../engine.js';
import { listed, sentences, t, tIfKnown } from './language.js';
import { movesText } from './moves.js';

/** @param {Reason} reason */
function refusalText({ kind, allowed = [], candidates = [], ...numbers }) {
  return tIfKnown(`refusal.${kind}`, {
    ...numbers,
    allowed: listed(allowed),
    candidates: movesText(candidates),
  });
}

/** The kind is worded here. The engine's own detail, which exists in English only, follows it. @param {unknown} error */
export function failureText(error) {
  if (!(error instanceof Failure)) return sentences(t('failure.other'), String(error));
  const { kind, message, line, column, reason } = error.fault;
  const refusal = reason && refusalText(reason);
  const summary = line ? t('failure.at', { line, column: column ?? 1 }) : tIfKnown(`failure.${kind}`);
  return refusal ?? sentences(summary ?? t('failure.other'), message && t('failure.detail', { message }));
}
