import { examples } from '../engine.js';
import { Workbench } from '../explore/workbench.js';
import { openExploration } from '../state/exploration.js';

/** @type {import('../router.js').Page} */
export async function explorePage(link, left) {
  if (link.some(Boolean)) openExploration(link);
  const rules = await examples();
  left.throwIfAborted();
  return new Workbench(rules, left).element;
}
