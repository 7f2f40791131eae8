/** @import { Camera, Point } from './camera.js' */
/** @import { Scene } from './scene.js' */

import { byId, canvasById, freshContext, setText } from './dom.js';
import { whole } from './format.js';
import { BACKGROUND, channels, INK, LEVELS } from './palette.js';
import { STRIDE } from './scene.js';

const COLOURS = LEVELS.map(({ colour }, level) => [...channels(colour), level === BACKGROUND ? 170 : 255]);

/** Every actor as one pixel, with the outline of what the camera sees. */
export class Minimap {
  #canvas = canvasById('minimap');
  #middle = { x: 0, y: 0 };
  #pixelsPerMetre = 1;

  /**
   * @param {(place: Omit<Point, 'z'>) => void} onClick
   * @param {AbortSignal} signal
   */
  constructor(onClick, signal) {
    const canvas = this.#canvas;
    const click = (/** @type {MouseEvent} */ event) =>
      onClick({
        x: this.#middle.x + (event.offsetX - canvas.clientWidth / 2) / this.#pixelsPerMetre,
        y: this.#middle.y - (event.offsetY - canvas.clientHeight / 2) / this.#pixelsPerMetre,
      });
    canvas.addEventListener('click', click, { signal });
  }

  /**
   * @param {Scene} scene
   * @param {Camera} camera
   */
  draw(scene, camera) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width === 0) return;
    const { left, right, bottom, top } = scene.bounds;
    setText(byId('extent'), `${whole(right - left)} × ${whole(top - bottom)} m`);
    this.#middle = { x: (left + right) / 2, y: (bottom + top) / 2 };
    this.#pixelsPerMetre = 0.96 * Math.min(width / (right - left), height / (top - bottom));

    const context = freshContext(this.#canvas);
    context.putImageData(this.#plot(scene, context), 0, 0);
    context.beginPath();
    for (const [across, down] of [[0, 0], [1, 0], [1, 1], [0, 1]]) {
      const { x, y } = camera.unproject(across * camera.width, down * camera.height);
      context.lineTo(
        width / 2 + (x - this.#middle.x) * this.#pixelsPerMetre,
        height / 2 - (y - this.#middle.y) * this.#pixelsPerMetre,
      );
    }
    context.closePath();
    context.fillStyle = `${INK.text}10`;
    context.strokeStyle = `${INK.text}90`;
    context.fill();
    context.stroke();
  }

  /**
   * @param {Scene} scene
   * @param {CanvasRenderingContext2D} context
   */
  #plot({ count, poses, levels }, context) {
    const { width, height, clientWidth } = this.#canvas;
    const image = context.createImageData(width, height);
    const scale = (this.#pixelsPerMetre * width) / clientWidth;
    for (let i = 0; i < count; i++) {
      const column = Math.floor(width / 2 + (poses[i * STRIDE] - this.#middle.x) * scale);
      const row = Math.floor(height / 2 - (poses[i * STRIDE + 1] - this.#middle.y) * scale);
      if (column >= 0 && column < width && row >= 0 && row < height) {
        image.data.set(COLOURS[levels[i]], (row * width + column) * 4);
      }
    }
    return image;
  }
}
