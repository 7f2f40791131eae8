import { Emitter } from '../emitter.js';
import { keyOf, payloadOf } from '../transfers/payload.js';
import { Playback } from './playback.js';
import { decodeRecording } from './recording.js';

const MAX_REQUESTS = 8;

/** @typedef {import('../world/actor.js').Actor} Actor */
/** @typedef {import('../transfers/payload.js').PayloadId} PayloadId */

/** A request that failed. `reason` is the server's name for why, or `DISCONNECTED`, `NO_PORT` or `BUSY`. */
export class ReplayError extends Error {
  /** @param {string} reason @param {string} detail */
  constructor(reason, detail) {
    super(detail ? `${reason}: ${detail}` : reason);
    this.reason = reason;
  }
}

/** Ghost replays, through the port on the player's actor. See docs/replays.md. */
export class Replays {
  /** @type {Actor | null} */
  #port = null;
  /** By orchestrator. @type {Map<Actor, Playback>} */
  #playbacks = new Map();
  /** Downloads in progress, so that two replays of the same file share one. @type {Map<string, Promise<Uint8Array>>} */
  #downloads = new Map();
  /** @type {Map<number, {resolve: (actor: Actor | null) => void, reject: (error: Error) => void}>} */
  #requests = new Map();
  #nextRequest = 1;
  /** @type {Emitter<{start: [Playback], end: [Playback], failure: [unknown]}>} */
  #events = new Emitter();
  #transfers;
  #cache;
  #time;

  /**
   * @param {Emitter<import('../world/world.js').Events>} events the client's
   * @param {import('../transfers/transfers.js').Transfers} transfers
   * @param {import('./cache.js').ReplayCache} cache
   * @param {() => number} time the game's
   */
  constructor(events, transfers, cache, time) {
    this.#transfers = transfers;
    this.#cache = cache;
    this.#time = time;
    events.on('spawn', (actor) => this.#adoptPort(actor));
    events.on('destroy', (actor) => this.#forget(actor));
  }

  playbacks() {
    return [...this.#playbacks.values()];
  }

  /** Hears playbacks come and go. @param {'start' | 'end'} event @param {(playback: Playback) => void} callback */
  on(event, callback) {
    return this.#events.on(event, callback);
  }

  /** Hears why an announced replay will not play here. @param {(error: unknown) => void} callback */
  onFailure(callback) {
    return this.#events.on('failure', callback);
  }

  /** Plays a bloodstain's recording. @param {Actor} bloodstain @returns the orchestrator */
  touch(bloodstain) {
    return this.#request('replays.touch', { bloodstain });
  }

  /** @param {PayloadId} id @param {import('../wire/movement.js').Point} position @returns the bloodstain */
  leaveBloodstain(id, position) {
    return this.#request('replays.leave', { id, position });
  }

  /** Puts a replay file in the server's folder. @param {Uint8Array} file @returns {Promise<PayloadId>} */
  async upload(file) {
    const payload = await payloadOf(file);
    const transfer = this.#transfers.send(payload);
    try {
      await this.#request('replays.upload', { id: payload.id });
    } finally {
      // The server asks for no bytes if it refuses the file or has it already.
      transfer.cancel();
    }
    this.#cache.put(payload.id, file);
    return payload.id;
  }

  /** @param {string} rpc @param {object} argument @returns {Promise<Actor | null>} */
  #request(rpc, argument) {
    return new Promise((resolve, reject) => {
      if (!this.#port) throw new ReplayError('NO_PORT', 'this client has no actor with a replay port');
      if (this.#requests.size >= MAX_REQUESTS) throw new ReplayError('BUSY', `${MAX_REQUESTS} requests are open`);
      const number = this.#nextRequest++;
      this.#port.call(rpc, { number, ...argument });
      this.#requests.set(number, { resolve, reject });
    });
  }

  /** @param {Actor} actor */
  #adoptPort(actor) {
    if (this.#port || !actor.hasAuthority || !actor.type.rpcs.some((rpc) => rpc.name === 'replays.announce')) return;
    this.#port = actor;
    actor.onCall('replays.announce', ({ orchestrator, id }) => orchestrator && this.#prepare(actor, orchestrator, id));
    actor.onCall('replays.reply', ({ number, refusal, detail, actor: made }) => {
      const request = this.#requests.get(number);
      this.#requests.delete(number);
      if (refusal) request?.reject(new ReplayError(refusal, detail));
      else request?.resolve(made);
    });
  }

  /** @param {Actor} port @param {Actor} orchestrator @param {PayloadId} id */
  async #prepare(port, orchestrator, id) {
    try {
      const recording = await decodeRecording(this.#cache.get(id) ?? (await this.#download(port, id)));
      if (orchestrator.isAlive && !this.#playbacks.has(orchestrator)) {
        const playback = new Playback(orchestrator, recording, this.#time);
        this.#playbacks.set(orchestrator, playback);
        this.#events.emit('start', playback);
      }
    } catch (error) {
      this.#events.emit('failure', error);
    }
    // This is sent after a failure too, so that other players do not wait for this client.
    if (orchestrator.isAlive) port.call('replays.ready', { orchestrator });
  }

  /** @param {Actor} port @param {PayloadId} id */
  #download(port, id) {
    const key = keyOf(id);
    let download = this.#downloads.get(key);
    if (download) return download;
    port.call('replays.lack', { id });
    download = this.#transfers.receive(id).done
      .then((file) => {
        this.#cache.put(id, file);
        return file;
      })
      .finally(() => this.#downloads.delete(key));
    this.#downloads.set(key, download);
    return download;
  }

  /** @param {Actor} actor */
  #forget(actor) {
    const playback = this.#playbacks.get(actor);
    this.#playbacks.delete(actor);
    if (playback) this.#events.emit('end', playback);
    if (actor !== this.#port) return;
    this.#port = null;
    for (const request of this.#requests.values()) request.reject(new ReplayError('DISCONNECTED', "the player's actor has gone"));
    this.#requests.clear();
  }
}
