// What a mouse, fingers and keys do to a picture.
/** @import { Picture } from './picture.js' */

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 5;
export const ZOOM_STEP = 1.6;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP, 0: 0 };

/** The middle of one or two pointers, and their distance. @param {Map<number, number[]>} pointers */
function grip(pointers) {
  const [first, second = first] = pointers.values();
  const middle = [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
  return { middle, spread: Math.hypot(first[0] - second[0], first[1] - second[1]) || 1 };
}

/** @param {HTMLElement} surface @param {Picture} picture */
export function steer(surface, picture) {
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  let isClick = false;
  /** @param {MouseEvent} event */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  surface.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    isClick = pressed.set(event.pointerId, pixelOf(event)).size === 1;
  });
  surface.addEventListener('pointermove', (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!from) return picture.hover(to);
    if (isClick && Math.hypot(to[0] - from[0], to[1] - from[1]) < CLICK_PIXELS) return;
    isClick = false;
    const [before, after] = [grip(pressed), grip(pressed.set(event.pointerId, to))];
    picture.drag(before.middle, after.middle, after.spread / before.spread);
  });
  surface.addEventListener('pointerup', (event) => {
    if (pressed.delete(event.pointerId) && isClick) picture.click(pixelOf(event));
  });
  surface.addEventListener('pointercancel', (event) => pressed.delete(event.pointerId));
  surface.addEventListener('pointerleave', () => picture.hover());

  surface.addEventListener(
    'wheel',
    (event) => {
      // With nothing to zoom out of, the wheel scrolls the page.
      if (event.deltaY >= 0 && picture.isWhole && !event.ctrlKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      picture.drag(pixelOf(event), pixelOf(event), ZOOM_STEP ** Math.max(-1, Math.min(-pixels / 150, 1)));
    },
    { passive: false },
  );

  surface.addEventListener('keydown', (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const stride = shiftKey ? 10 : 1;
    if (key in ARROWS) picture.step(ARROWS[key][0] * stride, ARROWS[key][1] * stride);
    else if (key in ZOOMS) picture.zoom(ZOOMS[key]);
    else if (key === 'Enter') picture.play();
    else return;
    event.preventDefault();
  });
}
