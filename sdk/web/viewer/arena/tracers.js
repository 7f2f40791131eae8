/** @import { Actor, Pose, ThrongClient } from '../../src/index.js' */
/** @import { Overlay } from '../overlay.js' */

import { INK } from '../palette.js';
import { firstInLine, RANGE_METRES } from './blaster.js';
import { TEAMS } from './teams.js';

const SECONDS = 0.45;
const MAX_TRACERS = 256;
/** A tracer does not say whom it hit, and each client shows that target at a slightly different place. */
const GUESS_RADIUS_METRES = 1.5;
/** Each guess is a pass over the crowd, so in a large battle most hits are drawn to their full range. */
const MAX_GUESSES_A_FRAME = 4;

/**
 * @typedef {object} Tracer
 * @property {Actor} shooter
 * @property {Pose} from
 * @property {number} yaw
 * @property {number | null} metres null until it is first drawn, for another player's hit
 * @property {boolean} isHit
 * @property {number} at
 */

/** The last moment's shots, from the foreground and the midground. */
export class Tracers {
  #client;
  /** @type {Tracer[]} */
  #tracers = [];

  /** @param {ThrongClient} client */
  constructor(client) {
    this.#client = client;
    client.on('call', ({ actor, name, argument }) => name === 'blaster.fired' && this.#hear(actor, argument));
  }

  /**
   * The player's own shot shows at once, and as a hit when the server agrees.
   * @param {Actor} shooter
   * @param {number} yaw
   * @param {number | null} metres
   */
  add(shooter, yaw, metres, isHit = false) {
    const at = this.#client.time();
    this.#tracers.push({ shooter, from: this.#client.crowd.pose(shooter, at), yaw, metres, isHit, at });
    if (this.#tracers.length > MAX_TRACERS) this.#tracers.shift();
  }

  /**
   * @param {Overlay} overlay
   * @param {number} time
   */
  draw(overlay, time) {
    this.#tracers = this.#tracers.filter(({ at }) => time < at + SECONDS);
    let guesses = 0;
    for (const tracer of this.#tracers) {
      const { shooter, yaw } = tracer;
      tracer.metres ??= guesses++ < MAX_GUESSES_A_FRAME ? firstInLine(this.#client, shooter, yaw, time, GUESS_RADIUS_METRES).metres : RANGE_METRES;
      drawTracer(overlay, tracer, tracer.metres, Math.max(0, time - tracer.at) / SECONDS);
    }
  }

  /**
   * @param {Actor} shooter
   * @param {{yaw: number, isHit: boolean}} shot
   */
  #hear(shooter, { yaw, isHit }) {
    if (!shooter.hasAuthority) return this.add(shooter, yaw, isHit ? null : RANGE_METRES, isHit);
    const own = this.#tracers.findLast((tracer) => tracer.shooter === shooter && Math.fround(tracer.yaw) === yaw);
    if (own) own.isHit = isHit;
  }
}

/**
 * @param {Overlay} overlay
 * @param {Tracer} tracer
 * @param {number} metres
 * @param {number} age from 0 to 1
 */
function drawTracer(overlay, { shooter, from, yaw, isHit }, metres, age) {
  const { context, camera } = overlay;
  const radians = (yaw * Math.PI) / 180;
  const along = (/** @type {number} */ share) =>
    camera.project({ x: from.x + share * metres * Math.cos(radians), y: from.y + share * metres * Math.sin(radians), z: from.z });
  const [tail, head] = [along(age * age), along(1)];
  if (!tail || !head) return;
  const { colour } = TEAMS[shooter.get('team')];
  context.globalAlpha = 1 - age * age;
  context.beginPath();
  context.moveTo(tail.x, tail.y);
  context.lineTo(head.x, head.y);
  overlay.paint('', colour, 4);
  overlay.paint('', INK.text, 1);
  if (isHit && metres < RANGE_METRES) {
    overlay.disc(head, Math.max(6, head.scale) * (1 + age));
    overlay.paint(`${colour}55`, INK.text, 2);
  }
  context.globalAlpha = 1;
}
