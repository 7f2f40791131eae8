/** @import { Actor, Status, ThrongClient } from '../src/index.js' */
/** @import { Point } from './camera.js' */
/** @import { Renderer } from './renderer.js' */

import { ActorList } from './actor-list.js';
import { ArenaGame, isArena } from './arena/game.js';
import { Camera } from './camera.js';
import { byId, canvasById, isCommandKey, setPressed } from './dom.js';
import { hasProperty, nameOf, whole } from './format.js';
import { Gauges } from './gauges.js';
import { Inspector } from './inspector.js';
import { Minimap } from './minimap.js';
import { Overlay } from './overlay.js';
import { FOREGROUND, INK, LEVELS, MIDGROUND } from './palette.js';
import { attachPointer } from './pointer.js';
import { Scene } from './scene.js';
import { Viewpoint } from './viewpoint.js';

const PANEL_PERIOD_MS = 250;
const SAMPLE_PERIOD_MS = 1000;
/** A tab that comes back from the background takes one ordinary step. */
const MAX_STEP_SECONDS = 0.25;
/** After this long without a frame, the page may have missed a key's release. */
const FREEZE_MS = 1000;
const ZOOM_STEP = 1.4;

/** Shows one connection: runs the frames, and joins the camera and the panels to the client. */
export class Session {
  #client;
  #renderer;
  #scene;
  #inspector;
  #list;
  #gauges;
  #minimap;
  #viewpoint;
  #camera = new Camera();
  #canvas = canvasById('overlay');
  #ending = new AbortController();
  /** @type {ArenaGame | null} */
  #game = null;
  /** @type {Actor | null} The actor that the server sees from, unless it is asked to see from the view. */
  #avatar = null;
  /** @type {Actor | 'avatar' | null} */
  #followed = 'avatar';
  #lastFrameMs = 0;
  #lastPanelsMs = -Infinity;

  /**
   * @param {ThrongClient} client
   * @param {Renderer} renderer
   */
  constructor(client, renderer) {
    const { signal } = this.#ending;
    this.#client = client;
    this.#renderer = renderer;
    this.#scene = new Scene(client);
    this.#inspector = new Inspector(client);
    this.#list = new ActorList(client, (actor) => this.#inspector.select(actor), signal);
    this.#viewpoint = new Viewpoint(client);
    this.#gauges = new Gauges(client);
    this.#minimap = new Minimap((place) => {
      this.#followed = null;
      this.#camera.lookAt({ ...place, z: this.#camera.z });
    }, signal);
    this.#attachControls(signal);
    client.on('state', (state) => {
      this.#setStatus(null);
      if (state !== 'playing') return;
      // A tab that opened in the background has no frames, and its player can be knocked out all the same.
      this.#findAvatar();
      client.requestStatus();
    });
    client.on('status', (status) => this.#setStatus(status));

    const sampler = setInterval(() => {
      if (this.#isAdmitted()) this.#gauges.sample(performance.now());
      // The game may change what it allows at any time, and does not say so unasked.
      if (client.state === 'playing' && !client.isReconnecting) client.requestStatus();
    }, SAMPLE_PERIOD_MS);
    signal.addEventListener('abort', () => clearInterval(sampler));
    requestAnimationFrame(this.#frame);
  }

  /** Leaves the world. The last frame stays on the screen. */
  close() {
    if (this.#ending.signal.aborted) return;
    this.#ending.abort();
    this.#client.close();
  }

  /** @param {Status | null} status */
  #setStatus(status) {
    this.#viewpoint.status = status;
    this.#inspector.allowPins(status?.allowsPins ?? true);
  }

  #isAdmitted() {
    return this.#client.state === 'joining' || this.#client.state === 'playing';
  }

  /** @param {number} nowMs */
  #frame = (nowMs) => {
    if (this.#ending.signal.aborted) return;
    requestAnimationFrame(this.#frame);
    const seconds = Math.min(MAX_STEP_SECONDS, (nowMs - this.#lastFrameMs) / 1000);
    if (nowMs - this.#lastFrameMs > FREEZE_MS) this.#game?.releaseKeys();
    this.#lastFrameMs = nowMs;
    if (!this.#isAdmitted()) return;

    this.#game?.advance(seconds);
    this.#scene.update();
    this.#moveCamera(seconds);
    const viewpoint = this.#surveyPoint();
    if (nowMs - this.#lastPanelsMs >= PANEL_PERIOD_MS) {
      this.#lastPanelsMs = nowMs;
      this.#findAvatar();
      this.#viewpoint.send(this.#camera);
      this.#showPanels(viewpoint);
    }
    this.#renderer.draw(this.#scene, this.#camera, viewpoint);
    this.#drawOverlay(viewpoint);
  };

  /** @param {number} seconds */
  #moveCamera(seconds) {
    const camera = this.#camera;
    const pose = this.#scene.poseOf(this.#followedActor());
    if (pose) camera.lookAt(pose);
    camera.width = this.#canvas.clientWidth || 1;
    camera.height = this.#canvas.clientHeight || 1;
    camera.advance(seconds);
  }

  #findAvatar() {
    const client = this.#client;
    if (!this.#game && isArena(client)) {
      const view = { scene: this.#scene, camera: this.#camera, onMove: () => (this.#followed = 'avatar') };
      this.#game = new ArenaGame(client, view, this.#ending.signal);
    }
    const isMine = (/** @type {Actor} */ actor) => actor.hasAuthority && hasProperty(actor, 'movement');
    this.#avatar = this.#game?.avatar() ?? client.actors().find(isMine) ?? null;
    this.#viewpoint.hasAvatar = this.#avatar !== null;
  }

  /** The actor that the camera is following now, if any. */
  #followedActor() {
    const actor = this.#followed === 'avatar' ? this.#avatar : this.#followed;
    return actor?.isAlive ? actor : null;
  }

  /** What the camera would follow if it were asked to. */
  #followable() {
    const selected = this.#inspector.actor;
    return selected && hasProperty(selected, 'movement') ? selected : this.#avatar && 'avatar';
  }

  /** Where distances are measured from. It is the server's viewpoint, if the page knows that. @returns {Point} */
  #surveyPoint() {
    const { x, y, z } = (this.#viewpoint.isFromView ? null : this.#scene.poseOf(this.#avatar)) ?? this.#camera;
    return { x, y, z };
  }

  /** @param {Point} viewpoint */
  #showPanels(viewpoint) {
    this.#scene.survey(viewpoint);
    if (!this.#viewpoint.isKnown) this.#scene.reaches.fill(0);
    this.#gauges.show(this.#scene);
    this.#inspector.show();
    this.#list.show(this.#scene, this.#inspector.actor);
    this.#minimap.draw(this.#scene, this.#camera);
    this.#game?.showHud();
    this.#showButtons();
  }

  #showButtons() {
    const isFollowing = this.#followedActor() !== null;
    setPressed(byId('follow'), isFollowing);
    byId('follow').toggleAttribute('disabled', !isFollowing && !this.#followable());
    setPressed(byId('tilt'), this.#camera.isTopDown);
    this.#viewpoint.show();
  }

  /** @param {Point} viewpoint */
  #drawOverlay(viewpoint) {
    const scene = this.#scene;
    const overlay = new Overlay(this.#canvas, this.#camera);
    for (const level of [MIDGROUND, FOREGROUND]) {
      const reach = scene.reaches[level];
      const edge = overlay.spot({ x: viewpoint.x, y: viewpoint.y + reach, z: this.#camera.z });
      if (edge && reach * edge.scale > 60) {
        const { name, colour } = LEVELS[level];
        const text = `${name} · ${whole(scene.levelCounts[level])} actors · ${whole(reach)} m`;
        overlay.label(text, edge.x, edge.y - 12, colour);
      }
    }
    this.#game?.draw(overlay);

    const selected = this.#inspector.actor;
    const spot = overlay.spot(scene.poseOf(selected));
    if (selected && spot) {
      overlay.brackets(spot, INK.text);
      overlay.label(nameOf(selected), spot.x, spot.y + Math.max(9, spot.scale * 1.25) + 14, INK.text);
    }
  }

  /** @param {AbortSignal} signal */
  #attachControls(signal) {
    const camera = this.#camera;
    const follow = () => {
      this.#followed = this.#followedActor() ? null : this.#followable();
      if (this.#followed) camera.closeIn();
    };
    const fit = () => {
      this.#followed = null;
      camera.fit(this.#scene.bounds);
    };
    const commands = [
      { key: 'f', button: 'follow', run: follow },
      { key: 'o', button: 'fit', run: fit },
      { key: 't', button: 'tilt', run: () => (camera.isTopDown = !camera.isTopDown) },
      { key: 'v', button: 'rank', run: () => this.#viewpoint.toggle() },
      { key: 'p', button: 'pin', run: () => this.#inspector.togglePin() },
      { key: 'escape', button: 'deselect', run: () => this.#inspector.select(null) },
      { key: '-', run: () => camera.zoom(ZOOM_STEP) },
      { key: '+', run: () => camera.zoom(1 / ZOOM_STEP) },
      { key: '=', run: () => camera.zoom(1 / ZOOM_STEP) },
    ];
    const obey = (/** @type {() => unknown} */ run) => {
      run();
      this.#showButtons();
    };
    for (const { button, run } of commands) {
      if (button) byId(button).addEventListener('click', () => obey(run), { signal });
    }
    const press = (/** @type {KeyboardEvent} */ event) => {
      const command = commands.find(({ key }) => key === event.key.toLowerCase());
      // A held key goes on zooming, but presses a button only once.
      if (command && isCommandKey(event) && !(event.repeat && command.button)) obey(command.run);
    };
    addEventListener('keydown', press, { signal });

    const view = {
      onClick: (/** @type {number} */ x, /** @type {number} */ y) =>
        this.#inspector.select(this.#scene.pick(camera, x, y)),
      onPan: () => (this.#followed = null),
      isFollowing: () => this.#followedActor() !== null,
    };
    attachPointer(this.#canvas, camera, view, signal);
  }
}
