/** @import { Actor } from '../../src/index.js' */
/** @import { Overlay, Spot } from '../overlay.js' */

import { GESTURE_COLOURS } from './gestures.js';

export const SPOTLIGHT = '#fff3c4';

/**
 * A performer stands in a beam of light that shows at any distance, under its name and its gesture.
 * @param {Overlay} overlay
 * @param {Actor} performer
 * @param {Spot} spot
 */
export function drawPerformer(overlay, performer, spot) {
  const { context } = overlay;
  const gesture = performer.get('gesture');
  const colour = GESTURE_COLOURS[gesture] ?? SPOTLIGHT;
  const radius = Math.max(9, spot.scale * 2);
  const top = spot.y - 7 * radius;
  const beam = context.createLinearGradient(0, top, 0, spot.y);
  beam.addColorStop(0, `${SPOTLIGHT}00`);
  beam.addColorStop(1, `${SPOTLIGHT}70`);
  context.beginPath();
  context.moveTo(spot.x - radius / 5, top);
  context.lineTo(spot.x + radius / 5, top);
  context.lineTo(spot.x + radius, spot.y);
  context.lineTo(spot.x - radius, spot.y);
  context.fillStyle = beam;
  context.fill();
  overlay.disc(spot, radius);
  overlay.paint(`${SPOTLIGHT}40`, SPOTLIGHT, 2);
  const doing = gesture in GESTURE_COLOURS ? ` ${gesture.toLowerCase()}s` : '';
  overlay.label(`★ ${performer.get('name')}${doing}`, spot.x, spot.y - radius - 14, colour);
}
