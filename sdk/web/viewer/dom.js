// Everything that the viewer writes into the page goes through textContent, so no text can become markup.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function canvasById(id) {
  return /** @type {HTMLCanvasElement} */ (byId(id));
}

/**
 * @param {string} tag
 * @param {string} [className]
 * @param {...(Node | string)} children strings become text
 */
export function element(tag, className = '', ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} colour */
export function dot(colour) {
  const made = element('i', 'dot');
  made.style.color = colour;
  return made;
}

/**
 * Leaves equal text alone, which saves a layout and keeps the user's selection.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {Element} button
 * @param {boolean} isPressed
 */
export function setPressed(button, isPressed) {
  button.setAttribute('aria-pressed', String(isPressed));
}

/**
 * Whether a key is the viewer's to act on, rather than a text field's or the browser's.
 * @param {KeyboardEvent} event
 */
export function isCommandKey(event) {
  return !(event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey);
}

/**
 * Gives a canvas one pixel for each of the screen's, up to two for a CSS pixel, and returns that ratio.
 * @param {HTMLCanvasElement} canvas
 */
export function matchScreen(canvas) {
  const ratio = Math.min(devicePixelRatio, 2);
  const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
  const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return ratio;
}

/**
 * Clears a canvas, and returns a context that draws on it in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const ratio = matchScreen(canvas);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}
