/** @import { Camera, Point } from './camera.js' */
/** @typedef {{x: number, y: number, scale: number}} Spot a place on the screen, and the pixels for a metre there */

import { freshContext } from './dom.js';
import { FONT, INK } from './palette.js';

const MARGIN_PIXELS = 60;

/** One frame's labels and marks, on a 2D canvas above the crowd. */
export class Overlay {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.context = freshContext(canvas);
    this.camera = camera;
  }

  /**
   * Null if the point is well off the screen.
   * @param {Point | null} point
   * @returns {Spot | null}
   */
  spot(point) {
    const { width, height } = this.camera;
    const spot = point && this.camera.project(point);
    const isNear = spot && Math.max(-spot.x, spot.x - width, -spot.y, spot.y - height) < MARGIN_PIXELS;
    return isNear ? spot : null;
  }

  /**
   * Text on a dark plate, centred on a place.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   */
  label(text, x, y, colour) {
    const { context } = this;
    context.font = `600 11px ${FONT}`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    const width = context.measureText(text).width + 14;
    context.beginPath();
    context.roundRect(x - width / 2, y - 9, width, 18, 9);
    this.paint(INK.night, `${colour}66`, 1);
    context.fillStyle = colour;
    context.fillText(text, x, y + 0.5);
  }

  /**
   * Starts a path around a circle that lies on the ground.
   * @param {Spot} spot
   * @param {number} pixels its radius from side to side
   */
  disc({ x, y }, pixels) {
    this.context.beginPath();
    this.context.ellipse(x, y, pixels, pixels * Math.cos(this.camera.tilt), 0, 0, 2 * Math.PI);
  }

  /**
   * Starts a path around a shape that lies on the ground.
   * @param {Point & {yaw: number}} pose
   * @param {number[][]} corners each in metres ahead and to the left
   */
  outline({ x, y, z, yaw }, corners) {
    const cos = Math.cos((yaw * Math.PI) / 180);
    const sin = Math.sin((yaw * Math.PI) / 180);
    this.context.beginPath();
    for (const [ahead, left] of corners) {
      const spot = this.camera.project({ x: x + ahead * cos - left * sin, y: y + ahead * sin + left * cos, z });
      if (spot) this.context.lineTo(spot.x, spot.y);
    }
    this.context.closePath();
  }

  /**
   * Fills and strokes the current path. An empty colour leaves that out.
   * @param {string} fill
   * @param {string} [stroke]
   * @param {number} [lineWidth]
   */
  paint(fill, stroke = '', lineWidth = 1.5) {
    const { context } = this;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = lineWidth;
      context.stroke();
    }
  }

  /**
   * Four corners around an actor.
   * @param {Spot} spot
   * @param {string} colour
   */
  brackets({ x, y, scale }, colour) {
    const half = Math.max(9, scale * 1.25);
    this.context.beginPath();
    for (const across of [-half, half]) {
      for (const down of [-half, half]) {
        this.context.moveTo(x + across, y + down / 2);
        this.context.lineTo(x + across, y + down);
        this.context.lineTo(x + across / 2, y + down);
      }
    }
    this.paint('', colour);
  }
}
