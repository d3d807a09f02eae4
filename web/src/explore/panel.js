/** @import { Child } from '../dom.js' */
import { el } from '../dom.js';

/**
 * A card whose heading has the id `NAME-title`.
 * @param {string} name
 * @param {Child} title
 * @param {Child[]} tools beside the heading
 * @param {...Child} children
 */
export const panel = (name, title, tools, ...children) =>
  el(
    'section',
    { class: `card ${name}`, 'aria-labelledby': `${name}-title` },
    el('div', { class: 'card-head' }, el('h2', { id: `${name}-title` }, title), tools),
    children,
  );
