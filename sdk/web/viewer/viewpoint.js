/** @import { Status, ThrongClient } from '../src/index.js' */
/** @import { Point } from './camera.js' */

import { byId, setPressed, setText } from './dom.js';

/** The server is not told of a smaller move of the view. */
const SLACK_METRES = 0.5;

/** Where the server ranks actors from for this page: its own actor, the middle of the view, or a place that the page is not told. */
export class Viewpoint {
  /** The server's last word on what it allows. @type {Status | null} */
  status = null;
  /** Whether the page has an actor that the server would rank from. */
  hasAvatar = false;
  #client;
  #wantsView = false;
  /** @type {Point | null} */
  #sent = null;

  /** @param {ThrongClient} client */
  constructor(client) {
    this.#client = client;
    // The client's focus starts afresh in another world.
    client.on('travel', ({ stage }) => stage === 'arrived' && (this.#sent = null));
  }

  get isFromView() {
    return this.#mayChoose() && (this.#wantsView || !this.hasAvatar);
  }

  /** Whether the page knows where the viewpoint is. */
  get isKnown() {
    return this.isFromView || (this.hasAvatar && this.status?.hasServerViewpoint === false);
  }

  toggle() {
    if (this.#canToggle()) this.#wantsView = !this.#wantsView;
  }

  /** Tells the server, if it should rank from the view. @param {Point} middle of the view */
  send({ x, y, z }) {
    const sent = this.#sent;
    if (!this.isFromView) {
      if (sent) this.#client.focus.resetViewpoint();
      this.#sent = null;
    } else if (!sent || Math.hypot(x - sent.x, y - sent.y, z - sent.z) > SLACK_METRES) {
      this.#sent = { x, y, z };
      this.#client.focus.viewFrom(this.#sent);
    }
  }

  show() {
    setPressed(byId('rank'), this.isFromView);
    byId('rank').toggleAttribute('disabled', !this.#canToggle());
    setText(byId('viewpoint-note'), this.#note());
  }

  #note() {
    if (!this.status || this.#mayChoose()) return '';
    return this.isKnown
      ? 'The game forbids a viewpoint, so it ranks from your actor.'
      : 'The game ranks from a place that this page is not told, so there are no rings.';
  }

  #mayChoose() {
    return this.status !== null && this.status.allowsViewpoint && !this.status.hasServerViewpoint;
  }

  #canToggle() {
    return this.#mayChoose() && this.hasAvatar;
  }
}
