import { en } from './en.js';
import { zh } from './zh.js';

/** @typedef {keyof typeof en} Key */
/** @typedef {Record<string, string | number>} Values */

/** @type {'en' | 'zh'} */
let current = 'en';

export const language = () => current;

/** @param {'en' | 'zh'} chosen */
export function setLanguage(chosen) {
  current = chosen;
  document.documentElement.lang = chosen === 'zh' ? 'zh-Hans' : 'en';
}

/** In a phrase, `{n}` is a value, and `{n|stick|sticks}` a word that agrees with it. @param {Key} key @param {Values} values */
export function t(key, values = {}) {
  return { en, zh }[current][key].replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    if (one === undefined) return String(values[name] ?? '');
    return Number(values[name]) === 1 ? one : many;
  });
}

/** For keys made from the engine's replies, which may gain kinds. @param {string} key @param {Values} [values] */
export const tIfKnown = (key, values) =>
  Object.hasOwn(en, key) ? t(/** @type {Key} */ (key), values) : undefined;

const LISTED = 6;

/** @param {(string | number)[]} items @param {Key} [separator] */
export function listed(items, separator = 'join.list') {
  return [...items.slice(0, LISTED), ...(items.length > LISTED ? ['…'] : [])].join(t(separator));
}

/** @param {(string | false | null | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(t('join.sentences'));

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
