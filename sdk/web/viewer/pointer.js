/** @import { Camera } from './camera.js' */

const CLICK_SLACK_PIXELS = 4;
const ZOOM_PER_PIXEL = 0.0015;
const PIXELS_PER_LINE = 30;

/**
 * Turns drags into panning, the wheel and pinches into zooming, and the rest into clicks.
 * @param {HTMLElement} surface covers the window
 * @param {Camera} camera
 * @param {{onClick: (x: number, y: number) => void, onPan: () => void, isFollowing: () => boolean}} view
 * @param {AbortSignal} signal
 */
export function attachPointer(surface, camera, view, signal) {
  /** @type {Map<number, PointerEvent>} */
  const held = new Map();
  let isDrag = false;

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event);
    isDrag = held.size > 1;
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const last = held.get(event.pointerId);
    if (!last || (!isDrag && gap(last, event) < CLICK_SLACK_PIXELS)) return;
    isDrag = true;
    held.set(event.pointerId, event);
    const other = [...held.values()].find((pointer) => pointer !== event);
    if (other) {
      camera.zoom(gap(last, other) / gap(event, other));
    } else {
      const from = camera.unproject(last.clientX, last.clientY);
      const to = camera.unproject(event.clientX, event.clientY);
      camera.shift(from.x - to.x, from.y - to.y);
      view.onPan();
    }
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (held.delete(event.pointerId) && !isDrag) view.onClick(event.clientX, event.clientY);
  }

  /** @param {WheelEvent} event */
  function turn(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    const anchor = view.isFollowing() ? undefined : camera.unproject(event.clientX, event.clientY);
    camera.zoom(Math.exp(pixels * ZOOM_PER_PIXEL), anchor);
  }

  surface.addEventListener('pointerdown', press, { signal });
  surface.addEventListener('pointermove', move, { signal });
  surface.addEventListener('pointerup', release, { signal });
  surface.addEventListener('pointercancel', (event) => held.delete(event.pointerId), { signal });
  surface.addEventListener('wheel', turn, { signal, passive: false });
}

/**
 * @param {PointerEvent} one
 * @param {PointerEvent} other
 */
function gap(one, other) {
  return Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY));
}
