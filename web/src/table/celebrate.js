import { el, prefersStillness } from '../dom.js';

const STICKS = 28;
const COLOURS = ['#edcb94', '#ff8a5c', '#7cc8ff', '#b3ec6e', '#ffc53d'];

/** Throws a handful of sticks into the air. @param {HTMLElement} board */
export function celebrate(board) {
  if (prefersStillness()) return;
  for (let index = 0; index < STICKS; index += 1) {
    const stick = el('i', { class: 'confetti' });
    stick.style.background = COLOURS[index % COLOURS.length];
    board.append(stick);
    const [across, up, turns] = [Math.random() * 90 - 45, 6 + Math.random() * 24, Math.random() * 3 - 1.5];
    const flight = [
      { translate: '0 0', easing: 'ease-out' },
      { translate: `${across / 2}cqw ${-up}vh`, opacity: 1, offset: 0.4, easing: 'ease-in' },
      { translate: `${across}cqw 25vh`, rotate: `${turns}turn`, opacity: 0 },
    ];
    stick.animate(flight, 1200 + Math.random() * 500).onfinish = () => stick.remove();
  }
}
