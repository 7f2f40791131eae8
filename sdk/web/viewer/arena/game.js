// Plays the sample game in examples/arena. Nothing outside this folder knows its types.

/** @import { Actor, ThrongClient } from '../../src/index.js' */
/** @import { Camera } from '../camera.js' */
/** @import { Overlay } from '../overlay.js' */
/** @import { Scene } from '../scene.js' */
/** @typedef {{prompt: string, run: () => void}} Action */

import { byId, isCommandKey } from '../dom.js';
import { areOpponents, fire, yawToward } from './blaster.js';
import { leaveBloodstains } from './bloodstains.js';
import { driveOf, RELEASED } from './buggy.js';
import { Chat } from './chat.js';
import { boardFerry } from './ferry.js';
import { Gestures } from './gestures.js';
import { Hud } from './hud.js';
import { Marks } from './marks.js';
import { explain } from './refusals.js';
import { isTruce } from './safe-ring.js';
import { Tracers } from './tracers.js';

const REACH_METRES = 3;
const RUN_METRES_PER_SECOND = 6;
const SPRINT_METRES_PER_SECOND = 12;
/** Shorter than the time between two waves. */
const CUE_MS = 3500;
const RIGHT_BUTTON = 2;
const TRUCE = 'Players cannot hurt each other while either is in the ring at the start';
/** @type {Record<string, string>} What the player is told when the server refuses a call. The chat reports its own. */
const REFUSED = { 'blaster.fire': 'That shot did not count', enter: 'You could not get in' };

/** @type {Record<string, string>} By the key's place, so that they sit together on any layout. */
const EMOTES = { KeyZ: 'WAVE', KeyX: 'CHEER', KeyC: 'BOW' };
const NORTH = ['KeyW', 'ArrowUp'];
const SOUTH = ['KeyS', 'ArrowDown'];
const WEST = ['KeyA', 'ArrowLeft'];
const EAST = ['KeyD', 'ArrowRight'];
const SPRINT = ['ShiftLeft', 'ShiftRight'];

const SIGNATURE = {
  Player: [
    'movement', 'team', 'health', 'name', 'vehicle', 'inventory.items', 'hit', 'emote', 'inventory.use', 'defeated',
    'blaster.fire', 'chat.team', 'chat.party', 'chat.partyName', 'chat.joinParty',
  ],
  Wanderer: ['movement', 'team', 'health', 'name', 'gesture', 'performer'],
  Pickup: ['movement', 'kind', 'stocked'],
  Item: ['kind', 'charges'],
  Vehicle: ['movement', 'driver', 'passenger', 'fuel', 'enter', 'leave'],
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
    return members.every((member) => declared.includes(member)) && (typeName !== 'Vehicle' || Boolean(type?.driveInput));
  });
}

/** Turns keys into the player's moves and calls. */
export class ArenaGame {
  #client;
  #scene;
  #camera;
  #onMove;
  #chat;
  #hud;
  #marks;
  #tracers;
  #gestures = new Gestures();
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {MouseEvent | null} Null while the pointer is not over the world. */
  #pointer = null;
  /** @type {Actor | null} Kept, because finding it takes a pass over the world. */
  #player = null;

  /**
   * @param {ThrongClient} client
   * @param {{scene: Scene, camera: Camera, onMove: () => void}} view
   * @param {AbortSignal} signal ends the game
   */
  constructor(client, { scene, camera, onMove }, signal) {
    this.#client = client;
    this.#scene = scene;
    this.#camera = camera;
    this.#onMove = onMove;
    this.#chat = new Chat(client, () => this.#me(), () => this.releaseKeys(), signal);
    this.#hud = new Hud(client, this.#chat.panel, (slot) => this.#use(slot), signal);
    this.#marks = new Marks(client);
    this.#tracers = new Tracers(client);
    for (const id of ['overlay', 'game']) this.#attachPointer(byId(id), signal);
    addEventListener('keydown', (event) => this.#press(event), { signal });
    addEventListener('keyup', (event) => this.#held.delete(event.code), { signal });
    addEventListener('blur', () => this.releaseKeys(), { signal });
    client.on('call', ({ actor, name, argument }) => {
      if (name === 'emoted') {
        this.#marks.emote(actor, argument);
        this.#hud.tell(`${actor.get('name')} ${String(argument).toLowerCase()}s`);
      } else if (name === 'cue' && argument !== 'NONE') {
        this.#hud.tell(`★ ${actor.get('name')}: everybody ${String(argument).toLowerCase()}!`, CUE_MS);
      }
    });
    client.on('refused', ({ name, reason }) => name in REFUSED && this.#hud.tell(`${REFUSED[name]}: ${explain(reason)}`));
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
      driveOf(vehicle).set({ throttle: north, turn: -east });
    } else if (north || east) {
      const speed = this.#isHeld(SPRINT) ? SPRINT_METRES_PER_SECOND : RUN_METRES_PER_SECOND;
      const step = (speed * seconds) / Math.hypot(east, north);
      const { x, y, z } = me.get('movement');
      me.moveTo(x + east * step, y + north * step, z);
      me.face((Math.atan2(north, east) * 180) / Math.PI);
    }
    boardFerry(this.#client, me);
  }

  /** Call this when a key's release may have been missed. A key that is still down is noticed again when it repeats. */
  releaseKeys() {
    this.#held.clear();
    // A hidden tab has no frames, so the buggy would keep its last controls.
    const vehicle = this.#vehicle();
    if (vehicle) driveOf(vehicle).set(RELEASED);
  }

  showHud() {
    this.#hud.show(this.#me(), this.#actions().map((action) => action?.prompt ?? ''));
    this.#chat.show();
  }

  /** @param {Overlay} overlay */
  draw(overlay) {
    this.#gestures.update(this.#scene);
    this.#marks.draw(overlay, this.#scene);
    this.#tracers.draw(overlay, this.#scene.time);
  }

  /**
   * @param {HTMLElement} surface
   * @param {AbortSignal} signal
   */
  #attachPointer(surface, signal) {
    // While the player types, a right click in the field is for pasting.
    const isInChat = (/** @type {MouseEvent} */ event) => event.target instanceof HTMLInputElement && event.target === document.activeElement;
    const press = (/** @type {MouseEvent} */ event) => {
      const me = this.#me();
      this.#pointer = event;
      if (!me || event.button !== RIGHT_BUTTON || isInChat(event)) return;
      if (event.target instanceof HTMLInputElement) event.preventDefault();
      this.#shoot(me);
      this.#client.flush();
    };
    surface.addEventListener('mousedown', press, { signal });
    surface.addEventListener('mousemove', (event) => (this.#pointer = event), { signal });
    surface.addEventListener('mouseleave', () => (this.#pointer = null), { signal });
    surface.addEventListener('contextmenu', (event) => isInChat(event) || event.preventDefault(), { signal });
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
    else if (code === 'KeyQ') this.#shoot(me);
    else if (code === 'KeyE') this.#actions()[0]?.run();
    else if (code === 'KeyR') this.#bloodstainAction()?.run();
    else if (code in EMOTES) me.call('emote', EMOTES[code]);
    else if (/^Digit[1-8]$/.test(code)) this.#use(Number(code.at(-1)) - 1);
    else return;
    this.#client.flush();
  }

  /** @param {Actor} me */
  #hit(me) {
    const isOpponent = (/** @type {Actor} */ other) => areOpponents(me, other);
    const players = this.#client.actors('Player').filter(isOpponent);
    const player = this.#nearestInReach(players.filter((other) => !isTruce(me, other)));
    if (!player && this.#nearestInReach(players)) this.#hud.tell(TRUCE);
    const target = player ?? this.#nearestInReach(this.#client.actors('Wanderer').filter(isOpponent));
    this.#marks.swing(me, target, REACH_METRES);
    if (target) me.call('hit', { target });
  }

  /**
   * Shoots at the opponent under the pointer, or else at the ground there. Without a pointer, it shoots straight ahead.
   * @param {Actor} me
   */
  #shoot(me) {
    const [scene, camera, pointer] = [this.#scene, this.#camera, this.#pointer];
    const from = this.#client.crowd.pose(me, scene.time);
    let { yaw } = from;
    if (pointer) {
      const picked = scene.pick(camera, pointer.clientX, pointer.clientY);
      const aim = picked && areOpponents(me, picked) ? scene.poseOf(picked) : null;
      yaw = yawToward(from, aim ?? camera.unproject(pointer.clientX, pointer.clientY));
    }
    me.face(yaw);
    const { target, metres } = fire(this.#client, me, yaw, scene.time);
    this.#tracers.add(me, yaw, metres);
    if (target && isTruce(me, target)) this.#hud.tell(TRUCE);
  }

  /** What E and R are shown to do. A buggy takes E, so a bloodstain beside one is offered on R. */
  #actions() {
    const [buggy, bloodstain] = [this.#buggyAction(), this.#bloodstainAction()];
    return buggy ? [buggy, bloodstain] : [bloodstain, null];
  }

  /** @returns {Action | null} */
  #buggyAction() {
    const ridden = this.#me()?.get('vehicle');
    if (ridden) return { prompt: leavingPrompt(ridden), run: () => ridden.call('leave', {}) };
    const free = this.#nearestInReach(this.#client.actors('Vehicle').filter((vehicle) => !vehicle.get('driver') || !vehicle.get('passenger')));
    return free && { prompt: free.get('driver') ? 'Ride in the buggy' : 'Drive the buggy', run: () => free.call('enter', {}) };
  }

  /** @returns {Action | null} */
  #bloodstainAction() {
    const stain = this.#nearestInReach(this.#client.actors('Bloodstain'));
    if (!stain) return null;
    const run = () => this.#client.replays.touch(stain).catch((error) => this.#hud.tell(`No replay: ${error.message}`));
    return { prompt: 'Touch the bloodstain', run };
  }

  /** @param {number} slot */
  #use(slot) {
    const me = this.#me();
    const item = me?.get('inventory.items')[slot];
    if (item) me?.call('inventory.use', { item });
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

  /** The buggy that the player drives. @returns {Actor | null} */
  #vehicle() {
    const vehicle = this.#me()?.get('vehicle');
    return vehicle?.isOwned ? vehicle : null;
  }

  /** @param {string[]} codes */
  #isHeld(codes) {
    return codes.some((code) => this.#held.has(code)) ? 1 : 0;
  }
}

/** @param {Actor} buggy that the player is in. Only its driver is sent its fuel. */
function leavingPrompt(buggy) {
  if (!buggy.isOwned) return 'Get out';
  const fuel = buggy.get('fuel');
  return fuel > 0 ? `Get out (fuel ${Math.ceil(fuel * 100)}%)` : 'Out of fuel. Get out, and it refuels';
}
