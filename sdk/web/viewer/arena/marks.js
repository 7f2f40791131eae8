/** @import { Actor, ThrongClient } from '../../src/index.js' */
/** @import { Point } from '../camera.js' */
/** @import { Overlay, Spot } from '../overlay.js' */
/** @import { Scene } from '../scene.js' */

import { BACKGROUND, FOREGROUND, INK } from '../palette.js';
import { DECK } from './ferry.js';
import { drawPerformer } from './performers.js';
import { SAFE_RING } from './safe-ring.js';
import { FULL_HEALTH, TEAMS } from './teams.js';

const EMOTE_SECONDS = 3;
const SWING_SECONDS = 0.4;
/** More names than this would cover each other, and slow the frame. */
const MAX_NAMED_PLAYERS = 100;

// Pixels for a metre, below which each detail is clutter.
const PLAYER_SCALE = 3;
const FIGURE_SCALE = 7;
const NAMES_SCALE = 34;

const GHOST = '#d9c8ff';
const BLOOD = '#ff3b5c';
const MEDKIT = '#7dff9b';
const CLUB = '#ff9d5c';
const FERRY = '#6fd3ff';
const SAFE = '#e6ebf7';

const DART = [[1.3, 0], [-1, 0.9], [-0.5, 0], [-1, -0.9]];
const BUGGY = [[1.9, 0.5], [1.2, 0.9], [-1.6, 0.9], [-1.6, -0.9], [1.2, -0.9], [1.9, -0.5]];
const CABIN = [[0.7, 0.55], [-0.8, 0.65], [-0.8, -0.65], [0.7, -0.55]];
const WHEELS = [[1, 1.1], [1, -1.1], [-1.1, 1.1], [-1.1, -1.1]].map(([x, y]) =>
  [[0.45, 0.2], [-0.45, 0.2], [-0.45, -0.2], [0.45, -0.2]].map(([ahead, left]) => [x + ahead, y + left]),
);
const SPLAT = Array.from({ length: 28 }, (_, i) => {
  const angle = (i / 28) * 2 * Math.PI;
  const metres = 1.15 + 0.25 * Math.sin(angle * 5) + 0.15 * Math.cos(angle * 3);
  return [metres * Math.cos(angle), metres * Math.sin(angle)];
});

/** What the arena draws over the crowd: the safe ring, teams, health, names, things, performers, emotes, swings and ghosts. */
export class Marks {
  #client;
  /** @type {WeakMap<Actor, {text: string, until: number}>} */
  #emotes = new WeakMap();
  /** @type {{from: Actor, target: Actor | null, metres: number, at: number} | null} */
  #swing = null;

  /** @param {ThrongClient} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * @param {Actor} player
   * @param {string} emote
   */
  emote(player, emote) {
    this.#emotes.set(player, { text: `${emote.toLowerCase()}s!`, until: this.#client.time() + EMOTE_SECONDS });
  }

  /**
   * @param {Actor} from
   * @param {Actor | null} target
   * @param {number} metres
   */
  swing(from, target, metres) {
    this.#swing = { from, target, metres, at: this.#client.time() };
  }

  /**
   * @param {Overlay} overlay
   * @param {Scene} scene
   */
  draw(overlay, scene) {
    const { levels, actors } = scene;
    const players = [];
    const performers = [];
    const buggies = [];
    overlay.outline({ x: 0, y: 0, z: 0, yaw: 0 }, SAFE_RING);
    overlay.paint(`${SAFE}12`, `${SAFE}88`, 1);
    for (let i = 0; i < scene.count; i++) {
      const actor = actors[i];
      const type = actor.type.name;
      if (levels[i] === BACKGROUND && type !== 'Bloodstain' && type !== 'Player') continue;
      const pose = scene.poseAt(i);
      // The deck may be in view when the ferry's middle is not.
      if (type === 'Ferry') drawFerry(overlay, pose);
      const spot = overlay.spot(pose);
      if (!spot) continue;
      if (type === 'Player') players.push({ actor, spot });
      else if (type === 'Wanderer' && levels[i] === FOREGROUND && actor.get('performer')) performers.push({ actor, spot });
      else if (type === 'Pickup') drawPickup(overlay, actor, spot);
      else if (type === 'Vehicle') buggies.push(pose);
      else if (type === 'Bloodstain') drawBloodstain(overlay, pose);
      else if (type === 'Wanderer') drawWanderer(overlay, actor, spot);
    }
    // A bloodstain must not hide a buggy.
    for (const pose of buggies) drawBuggy(overlay, pose);
    for (const { actor, spot } of performers) {
      drawPerformer(overlay, actor, spot);
      drawHealth(overlay, actor.get('health'), spot);
    }
    this.#drawSwing(overlay, scene);
    this.#drawGhosts(overlay);
    // The players nearest to the middle of the view are named, and are drawn last, on top of the others.
    const { width, height } = overlay.camera;
    const offCentre = (/** @type {Spot} */ { x, y }) => (x - width / 2) ** 2 + (y - height / 2) ** 2;
    players.sort((one, other) => offCentre(one.spot) - offCentre(other.spot));
    for (const { actor, spot } of players.splice(MAX_NAMED_PLAYERS)) drawHealthIfKnown(overlay, actor, spot);
    for (const { actor, spot } of players.reverse()) this.#drawPlayer(overlay, actor, spot, scene.time);
  }

  /**
   * @param {Overlay} overlay
   * @param {Actor} player
   * @param {Spot} spot
   * @param {number} time
   */
  #drawPlayer(overlay, player, spot, time) {
    const { colour } = TEAMS[player.get('team')];
    const radius = Math.max(7, spot.scale * 1.6);
    overlay.disc(spot, radius);
    overlay.paint(`${colour}28`, player.hasAuthority ? INK.text : colour, 2);
    drawHealthIfKnown(overlay, player, spot);
    if (spot.scale < PLAYER_SCALE) return;
    const top = spot.y - radius - 12;
    overlay.label(player.hasAuthority ? 'you' : player.get('name'), spot.x, top, colour);
    const emote = this.#emotes.get(player);
    if (emote && time < emote.until) overlay.label(emote.text, spot.x, top - 22 - 2 * Math.sin(time * 9), INK.text);
  }

  /**
   * @param {Overlay} overlay
   * @param {Scene} scene
   */
  #drawSwing(overlay, scene) {
    const swing = this.#swing;
    if (!swing || scene.time > swing.at + SWING_SECONDS) return;
    const done = Math.max(0, scene.time - swing.at) / SWING_SECONDS;
    const from = overlay.spot(scene.poseOf(swing.from));
    const target = overlay.spot(scene.poseOf(swing.target));
    overlay.context.globalAlpha = 1 - done;
    if (from) {
      overlay.disc(from, from.scale * swing.metres * Math.sqrt(done));
      overlay.paint('', INK.text, 2);
    }
    if (target) overlay.brackets(target, BLOOD);
    overlay.context.globalAlpha = 1;
  }

  /** @param {Overlay} overlay */
  #drawGhosts(overlay) {
    for (const playback of this.#client.replays.playbacks()) {
      for (const ghost of playback.ghosts) {
        const pose = ghost.isVisible() ? ghost.pose() : null;
        const spot = overlay.spot(pose);
        if (!pose || !spot) continue;
        const radius = Math.max(7, spot.scale * 2);
        overlay.disc(spot, radius);
        overlay.paint(`${GHOST}22`);
        overlay.outline(pose, DART);
        overlay.paint(`${GHOST}77`, GHOST);
        drawHealth(overlay, Number(ghost.value('health') ?? FULL_HEALTH), spot);
        overlay.label('ghost', spot.x, spot.y - radius - 6, GHOST);
      }
    }
  }
}

/**
 * @param {Overlay} overlay
 * @param {Actor} figure
 * @param {Spot} spot
 */
function drawWanderer(overlay, figure, spot) {
  if (spot.scale < FIGURE_SCALE) return;
  drawHealth(overlay, figure.get('health'), spot);
  if (figure.level !== FOREGROUND) return;
  const { colour } = TEAMS[figure.get('team')];
  if (spot.scale > NAMES_SCALE) {
    overlay.label(figure.get('name'), spot.x, spot.y - spot.scale - 6, colour);
  } else {
    overlay.context.beginPath();
    overlay.context.arc(spot.x, spot.y - spot.scale - 1, 1.2 + spot.scale * 0.06, 0, 2 * Math.PI);
    overlay.paint(colour);
  }
}

/**
 * The background carries no health, so what a distant player's replica holds is out of date.
 * @param {Overlay} overlay
 * @param {Actor} player
 * @param {Spot} spot
 */
function drawHealthIfKnown(overlay, player, spot) {
  if (player.isCurrent('health')) drawHealth(overlay, player.get('health'), spot);
}

/**
 * @param {Overlay} overlay
 * @param {number} health
 * @param {Spot} spot
 */
function drawHealth({ context }, health, { x, y, scale }) {
  const share = health / FULL_HEALTH;
  if (share >= 1) return;
  context.fillStyle = INK.line;
  context.fillRect(x - 13, y + scale + 3, 26, 3);
  context.fillStyle = share > 0.25 ? MEDKIT : BLOOD;
  context.fillRect(x - 13, y + scale + 3, 26 * share, 3);
}

/**
 * @param {Overlay} overlay
 * @param {Actor} pickup
 * @param {Spot} spot
 */
function drawPickup(overlay, pickup, { x, y, scale }) {
  const { context } = overlay;
  const isMedkit = pickup.get('kind') === 'MEDKIT';
  const colour = !pickup.get('stocked') ? INK.dim : isMedkit ? MEDKIT : CLUB;
  const half = Math.max(3, scale * 0.9);
  const arm = half / 2;
  context.beginPath();
  context.roundRect(x - half, y - half, 2 * half, 2 * half, arm * 0.7);
  overlay.paint(INK.night, colour);
  context.beginPath();
  if (isMedkit) {
    context.moveTo(x - arm, y);
    context.lineTo(x + arm, y);
    context.moveTo(x, y - arm);
    context.lineTo(x, y + arm);
  } else {
    context.moveTo(x - arm, y + arm);
    context.lineTo(x + arm / 2, y - arm / 2);
    context.arc(x + arm / 2, y - arm / 2, arm / 3, 0, 2 * Math.PI);
  }
  overlay.paint('', colour, arm * 0.6);
}

/**
 * @param {Overlay} overlay
 * @param {Point & {yaw: number}} pose
 */
function drawBuggy(overlay, pose) {
  for (const wheel of WHEELS) {
    overlay.outline(pose, wheel);
    overlay.paint(INK.dim);
  }
  overlay.outline(pose, BUGGY);
  overlay.paint('#27325a', INK.text);
  overlay.outline(pose, CABIN);
  overlay.paint(INK.night, INK.dim, 1);
}

/**
 * @param {Overlay} overlay
 * @param {Point & {yaw: number}} pose
 */
function drawBloodstain(overlay, pose) {
  overlay.outline(pose, SPLAT);
  overlay.paint('#8c1230e8', BLOOD, 1);
}

/**
 * @param {Overlay} overlay
 * @param {Point & {yaw: number}} pose
 */
function drawFerry(overlay, pose) {
  overlay.outline(pose, DECK);
  overlay.paint(`${FERRY}22`, FERRY);
}
