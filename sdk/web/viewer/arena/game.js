// Plays the sample game in examples/arena. Nothing outside this folder knows its types.

/** @import { Actor, ThrongClient } from '../../src/index.js' */
/** @import { Overlay } from '../overlay.js' */
/** @import { Scene } from '../scene.js' */

import { isCommandKey } from '../dom.js';
import { leaveBloodstains } from './bloodstains.js';
import { Hud } from './hud.js';
import { Marks } from './marks.js';

const REACH_METRES = 3;
const RUN_METRES_PER_SECOND = 6;
const SPRINT_METRES_PER_SECOND = 12;
const STEER_PERIOD_SECONDS = 1 / 30;

/** @type {Record<string, string>} By the key's place, so that they sit together on any layout. */
const EMOTES = { KeyZ: 'WAVE', KeyX: 'CHEER', KeyC: 'BOW' };
const NORTH = ['KeyW', 'ArrowUp'];
const SOUTH = ['KeyS', 'ArrowDown'];
const WEST = ['KeyA', 'ArrowLeft'];
const EAST = ['KeyD', 'ArrowRight'];
const SPRINT = ['ShiftLeft', 'ShiftRight'];

const SIGNATURE = {
  Player: ['movement', 'team', 'health', 'name', 'vehicle', 'inventory.items', 'hit', 'emote', 'inventory.use', 'defeated'],
  Wanderer: ['movement', 'team', 'health', 'name'],
  Pickup: ['movement', 'kind', 'stocked'],
  Item: ['kind', 'charges'],
  Vehicle: ['movement', 'driver', 'fuel', 'enter', 'leave', 'steer'],
  Scoreboard: ['red', 'blue', 'knockouts'],
};

/**
 * Whether the world declares all that this folder uses.
 * @param {ThrongClient} client
 */
export function isArena(client) {
  return Object.entries(SIGNATURE).every(([typeName, members]) => {
    const type = client.types.find(({ name }) => name === typeName);
    const declared = type ? [...type.properties, ...type.rpcs].map(({ name }) => name) : [];
    return members.every((member) => declared.includes(member));
  });
}

/** Turns keys into the player's moves and calls. */
export class ArenaGame {
  #client;
  #onMove;
  #hud;
  #marks;
  /** @type {Set<string>} */
  #held = new Set();
  #sinceSteerSeconds = 0;
  /** @type {Actor | null} Kept, because finding it takes a pass over the world. */
  #player = null;

  /**
   * @param {ThrongClient} client
   * @param {() => void} onMove
   * @param {AbortSignal} signal ends the game
   */
  constructor(client, onMove, signal) {
    this.#client = client;
    this.#onMove = onMove;
    this.#hud = new Hud(client, (slot) => this.#use(slot), signal);
    this.#marks = new Marks(client);
    addEventListener('keydown', (event) => this.#press(event), { signal });
    addEventListener('keyup', (event) => this.#held.delete(event.code), { signal });
    addEventListener('blur', () => this.releaseKeys(), { signal });
    client.on('call', ({ actor, name, argument }) => {
      if (name === 'emoted') {
        this.#marks.emote(actor, argument);
        this.#hud.tell(`${actor.get('name')} ${String(argument).toLowerCase()}s`);
      }
    });
    leaveBloodstains(client, (news) => this.#hud.tell(news));
  }

  /** The player, or the buggy that they drive. */
  avatar() {
    return this.#vehicle() ?? this.#me();
  }

  /** @param {number} seconds since the last frame */
  advance(seconds) {
    const me = this.#me();
    const north = this.#isHeld(NORTH) - this.#isHeld(SOUTH);
    const east = this.#isHeld(EAST) - this.#isHeld(WEST);
    if (!me) return;
    if (north || east) this.#onMove();

    const vehicle = this.#vehicle();
    if (vehicle) {
      this.#sinceSteerSeconds += seconds;
      if (this.#sinceSteerSeconds < STEER_PERIOD_SECONDS) return;
      this.#sinceSteerSeconds = 0;
      vehicle.call('steer', { throttle: north, turn: -east });
      // The server moves only the buggy, so the driver keeps up by itself.
      const { x, y, z, yaw } = vehicle.get('movement');
      me.moveTo(x, y, z);
      me.face(yaw);
    } else if (north || east) {
      const speed = this.#isHeld(SPRINT) ? SPRINT_METRES_PER_SECOND : RUN_METRES_PER_SECOND;
      const step = (speed * seconds) / Math.hypot(east, north);
      const { x, y, z } = me.get('movement');
      me.moveTo(x + east * step, y + north * step, z);
      me.face((Math.atan2(north, east) * 180) / Math.PI);
    }
  }

  /** For when releases may go unseen. A key that is still down comes back as it repeats. */
  releaseKeys() {
    this.#held.clear();
    // A hidden tab has no frames, so the buggy would keep its last controls.
    this.#vehicle()?.call('steer', { throttle: 0, turn: 0 });
  }

  showHud() {
    const vehicle = this.#vehicle();
    const usable = this.#usable();
    let prompt = '';
    if (vehicle) prompt = `Get out (fuel ${Math.round(vehicle.get('fuel') * 100)}%)`;
    else if (usable) prompt = usable.type.name === 'Vehicle' ? 'Drive the buggy' : 'Touch the bloodstain';
    this.#hud.show(this.#me(), prompt);
  }

  /**
   * @param {Overlay} overlay
   * @param {Scene} scene
   */
  draw(overlay, scene) {
    this.#marks.draw(overlay, scene);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const me = this.#me();
    if (!me || !isCommandKey(event)) return;
    const { code } = event;
    if (code === 'Space' || code.startsWith('Arrow')) event.preventDefault();
    this.#held.add(code);
    if (event.repeat) return;
    if (code === 'Space') this.#hit(me);
    else if (code === 'KeyE') this.#interact();
    else if (code in EMOTES) me.call('emote', EMOTES[code]);
    else if (/^Digit[1-8]$/.test(code)) this.#use(Number(code.at(-1)) - 1);
    else return;
    this.#client.flush();
  }

  /** @param {Actor} me */
  #hit(me) {
    const isOpponent = (/** @type {Actor} */ other) => other.get('team') !== me.get('team');
    const target =
      this.#nearestInReach(this.#client.actors('Player').filter(isOpponent)) ??
      this.#nearestInReach(this.#client.actors('Wanderer').filter(isOpponent));
    this.#marks.swing(me, target, REACH_METRES);
    if (target) me.call('hit', { target });
  }

  #interact() {
    const vehicle = this.#vehicle();
    const usable = this.#usable();
    if (vehicle) {
      vehicle.call('leave', {});
    } else if (usable?.type.name === 'Vehicle') {
      usable.call('enter', {});
    } else if (usable) {
      this.#client.replays.touch(usable).catch((error) => this.#hud.tell(`No replay: ${error.message}`));
    }
  }

  /** @param {number} slot */
  #use(slot) {
    const me = this.#me();
    const item = me?.get('inventory.items')[slot];
    if (item) me?.call('inventory.use', { item });
  }

  #usable() {
    const free = this.#client.actors('Vehicle').filter((vehicle) => !vehicle.get('driver'));
    return this.#nearestInReach([...free, ...this.#client.actors('Bloodstain')]);
  }

  /** @param {Actor[]} actors */
  #nearestInReach(actors) {
    const here = this.#me()?.get('movement');
    let nearest = null;
    let least = REACH_METRES;
    for (const actor of here ? actors : []) {
      const { x, y, z } = actor.get('movement');
      const metres = Math.hypot(x - here.x, y - here.y, z - here.z);
      if (metres <= least) [nearest, least] = [actor, metres];
    }
    return nearest;
  }

  #me() {
    if (!this.#player?.isAlive) this.#player = this.#client.own('Player');
    return this.#player;
  }

  /** @returns {Actor | null} */
  #vehicle() {
    const vehicle = this.#me()?.get('vehicle');
    return vehicle?.isOwned ? vehicle : null;
  }

  /** @param {string[]} codes */
  #isHeld(codes) {
    return codes.some((code) => this.#held.has(code)) ? 1 : 0;
  }
}
