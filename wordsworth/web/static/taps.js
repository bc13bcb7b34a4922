// A double tap, or a double Enter, does one thing. This drops the second half before any screen
// hears of it, so it holds across a change of screen too.

// In milliseconds. Nobody means to press one thing twice this fast,
const SAME_CONTROL = 260;
// or can aim this soon at something that has only just come under their finger.
const NEW_CONTROL = 500;
const FINGER_PIXELS = 30;

/** @type {{time: number, control: Element, point: {x: number, y: number} | null} | null} */
let last = null;

export function guardTaps() {
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("input", () => (last = null), { capture: true });
  // Or the second tap would still move the focus, or open a list.
  addEventListener("mousedown", (event) => isEcho(event) && event.preventDefault(), true);
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (isEcho(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const control = controlAt(event.target);
  const point = event.detail ? { x: event.clientX, y: event.clientY } : null; // a key has none
  if (control) last = { time: event.timeStamp, control, point };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const presses = event.key === "Enter" || event.key === " ";
  if (!presses) last = null;
  else if (event.repeat) event.preventDefault();
}

/** @param {MouseEvent} event */
function isEcho(event) {
  if (!last || !event.detail !== !last.point) return false;
  const gap = event.timeStamp - last.time;
  if (controlAt(event.target) === last.control) return gap < SAME_CONTROL;
  if (gap >= NEW_CONTROL) return false;
  if (!last.point) return true; // no key has moved the focus, so the page has
  const { x, y } = last.point;
  const isSamePlace = Math.hypot(event.clientX - x, event.clientY - y) < FINGER_PIXELS;
  return isSamePlace && controlAt(document.elementFromPoint(x, y)) !== last.control;
}

/** @param {EventTarget | null} target */
function controlAt(target) {
  return target instanceof Element ? target.closest("button, a, summary") : null;
}
