// A press acts on what it was aimed at, however the page changes.
// A press often puts another control where it fell, or gives that one the focus. The rest of a double click,
// a double tap or a bouncing key is then dropped. A press elsewhere, after another key, or on the very same
// control is never held up.

const MILLISECONDS = { pointer: 500, key: 400 };
/** A dropped press holds off the next for this long, so that a burst of any length acts once. */
const BURST_MILLISECONDS = 220;
/** How far a hand strays within a press, or between the two halves of a double one. */
const STRAY_PIXELS = { mouse: 10, other: 30 };
const CONTROLS = 'button, a, summary, input, select, textarea';

/** @typedef {{ control: Element, label: string | null, guardsUntil: number }} Press */
/** @typedef {Press & { x: number, y: number, box: DOMRect }} Click */

/** The last press that counted. @type {Click | undefined} */
let lastClick;
/** @type {Press | undefined} */
let lastKey;

/**
 * Hears before every control, but after the window, where a test's driver looks for a press that missed.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type @param {(event: DocumentEventMap[Type]) => unknown} hear
 */
const intercept = (type, hear) => document.addEventListener(type, hear, { capture: true });

/** @param {Event} event */
function controlOf({ target }) {
  if (!(target instanceof Element)) return null;
  return target.closest(CONTROLS) ?? target.closest('label')?.control ?? null;
}

/** @param {Event} event @param {number} milliseconds @returns {Press | undefined} */
function pressOf(event, milliseconds) {
  const control = controlOf(event);
  return control
    ? { control, label: control.textContent, guardsUntil: event.timeStamp + milliseconds }
    : undefined;
}

/** @param {MouseEvent} event @returns {Click | undefined} */
function clickOf(event) {
  const press = pressOf(event, MILLISECONDS.pointer);
  return (
    press && { ...press, x: event.clientX, y: event.clientY, box: press.control.getBoundingClientRect() }
  );
}

/** A click that a key or a script made has no `detail`. @param {MouseEvent} event */
const isOfPointer = (event) => event.type !== 'click' || event.detail > 0;

/** @param {MouseEvent} event @param {Click} click @param {string} pointerType */
const isNear = ({ clientX, clientY }, { x, y }, pointerType) =>
  Math.hypot(clientX - x, clientY - y) <= STRAY_PIXELS[pointerType === 'mouse' ? 'mouse' : 'other'];

/** A button that has changed its words is another button. @param {Event} event @param {Press} press */
const landsOnTheSame = (event, { control, label }) =>
  controlOf(event) === control && control.textContent === label;

/** @param {PointerEvent} event */
function followsAClick(event) {
  const { timeStamp, clientX: x, clientY: y, pointerType } = event;
  if (!lastClick || timeStamp > lastClick.guardsUntil) return false;
  const { control, box } = lastClick;
  const isInside = box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  // The neighbour of a control that is still there is not new.
  return isNear(event, lastClick, pointerType) && (isInside || !control.isConnected);
}

/** @param {Event} event @param {Press} [first] */
function drop(event, first) {
  if (first) first.guardsUntil = Math.max(first.guardsUntil, event.timeStamp + BURST_MILLISECONDS);
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Press} press */
const isStillOffered = ({ control, label }) =>
  control.textContent === label && control.getClientRects().length > 0 && !control.matches(':disabled');

/** The engine's answer may move a control from under the hand that is pressing it. The click goes after it. */
function followMovedControls() {
  /** @type {Click | undefined} */
  let held;
  let pointerType = '';

  /** @param {MouseEvent} event */
  function redirect(event) {
    const aim = held;
    held = undefined;
    if (!aim || !isOfPointer(event) || controlOf(event) === aim.control) return;
    if (!isNear(event, aim, pointerType) || !isStillOffered(aim)) return;
    drop(event);
    aim.control.dispatchEvent(new MouseEvent('click', event));
  }

  intercept('pointerdown', (event) => ([held, pointerType] = [clickOf(event), event.pointerType]));
  intercept('click', redirect);
}

function guardPointer() {
  let [isSecond, isMouse] = [false, false];

  /** @param {MouseEvent} event */
  function judge(event) {
    if (!isOfPointer(event)) return;
    // The system may be set to a slower double click than ours.
    isSecond ||= isMouse && event.detail === 2;
    if (isSecond && lastClick && !landsOnTheSame(event, lastClick)) return drop(event, lastClick);
    if (event.type === 'click') [lastKey, lastClick] = [undefined, clickOf(event)];
  }

  intercept(
    'pointerdown',
    (event) => ([isSecond, isMouse] = [followsAClick(event), event.pointerType === 'mouse']),
  );
  for (const type of /** @type {const} */ (['pointerdown', 'mousedown', 'pointerup', 'click']))
    intercept(type, judge);
}

/** Enter and Space press a control, except where they type. @param {KeyboardEvent} event */
function isPress({ key, target, isComposing }) {
  if (isComposing || target instanceof HTMLTextAreaElement) return false;
  return key === 'Enter' || (key === ' ' && !(target instanceof HTMLInputElement && target.type === 'text'));
}

function guardKeys() {
  /** @param {KeyboardEvent} event */
  function judge(event) {
    if (!isPress(event)) return void (lastKey = undefined);
    const press = pressOf(event, MILLISECONDS.key);
    if (!press) return;
    const isSecond = lastKey && event.timeStamp <= lastKey.guardsUntil && !landsOnTheSame(event, lastKey);
    if (event.repeat || isSecond) return drop(event, lastKey);
    [lastKey, lastClick] = [press, undefined];
  }
  intercept('keydown', judge);
}

export function guardPresses() {
  // First, so that the guard judges a click where it ends up.
  followMovedControls();
  guardPointer();
  guardKeys();
}
