/** @import { Actor, ThrongClient } from '../../src/index.js' */

import { byId, element, setText } from '../dom.js';
import { FULL_HEALTH, TEAMS } from './teams.js';

const SLOTS = 8;
const MAX_NEWS = 3;
const NEWS_MS = 8000;
const KEYS = [['WASD', 'move'], ['Shift', 'sprint'], ['Space', 'hit'], ['Q', 'shoot'], ['E', 'use'], ['Z X C', 'emote']];

/** The arena's score, news, health, inventory and keys. */
export class Hud {
  #client;
  #scores = TEAMS.map(({ name, colour }) => {
    const score = element('b', name);
    score.style.color = colour;
    return score;
  });
  #knockout = element('p', 'knockout clip');
  #news = element('div', 'news');
  #replay = element('p', 'replay');
  #prompts = ['E', 'R'].map((key) => {
    const text = element('span');
    return { line: element('p', 'prompt', element('kbd', '', key), text), text };
  });
  #name = element('b', 'own-name clip');
  #health = element('i');
  #slots;

  /**
   * @param {ThrongClient} client
   * @param {HTMLElement} chat
   * @param {(slot: number) => void} onUse
   * @param {AbortSignal} signal removes it
   */
  constructor(client, chat, onUse, signal) {
    this.#client = client;
    this.#slots = Array.from({ length: SLOTS }, (_, slot) => {
      const text = element('span');
      const button = element('button', 'slot', element('kbd', '', String(slot + 1)), text);
      button.addEventListener('click', () => onUse(slot));
      return { button, text };
    });
    const [red, blue] = this.#scores;
    const score = element('div', 'score panel', element('div', '', 'red', red, ':', blue, 'blue'), this.#knockout);
    const keys = KEYS.map(([key, action]) => element('span', '', element('kbd', '', key), action));
    const player = element('div', 'player', this.#name, element('div', 'health', this.#health));
    const bar = element('div', 'bar panel', player, element('div', 'keys', ...keys));
    const slots = element('div', 'slots', ...this.#slots.map(({ button }) => button));
    const prompts = element('div', 'prompts', ...this.#prompts.map(({ line }) => line));
    byId('game').replaceChildren(score, this.#news, this.#replay, element('div', 'foot', chat, element('div', 'actions', prompts, slots)), bar);
    signal.addEventListener('abort', () => byId('game').replaceChildren());
  }

  /**
   * Shows a line of news for a few seconds. It replaces an earlier line with the same text.
   * @param {string} text
   */
  tell(text, durationMs = NEWS_MS) {
    const line = element('p', 'clip', text);
    [...this.#news.children].find((shown) => shown.textContent === text)?.remove();
    this.#news.append(line);
    if (this.#news.childElementCount > MAX_NEWS) this.#news.firstElementChild?.remove();
    setTimeout(() => line.remove(), durationMs);
  }

  /**
   * @param {Actor | null} me
   * @param {string[]} prompts what E and R would do, each empty if nothing
   */
  show(me, prompts) {
    this.#showScore();
    this.#showReplay();
    this.#prompts.forEach(({ line, text }, i) => {
      line.hidden = !prompts[i];
      setText(text, prompts[i]);
    });

    const items = me?.get('inventory.items') ?? [];
    this.#slots.forEach(({ button, text }, slot) => {
      const item = items[slot];
      button.hidden = !item;
      if (item) setText(text, `${item.get('kind').toLowerCase()} ×${item.get('charges')}`);
    });
    if (!me) return;
    setText(this.#name, me.get('name'));
    this.#name.style.color = TEAMS[me.get('team')].colour;
    this.#health.style.width = `${(100 * me.get('health')) / FULL_HEALTH}%`;
  }

  #showScore() {
    const board = this.#client.actors('Scoreboard').at(0);
    TEAMS.forEach(({ name }, team) => setText(this.#scores[team], String(board?.get(name) ?? 0)));
    const last = board?.get('knockouts').at(-1);
    setText(this.#knockout, last ? `${last.winner} knocked out ${last.loser}` : '');
  }

  #showReplay() {
    const lines = this.#client.replays.playbacks().map((playback) => {
      const ghosts = playback.ghosts.filter((ghost) => ghost.isVisible()).length;
      const clock = `${playback.seconds().toFixed(1)} / ${playback.length.toFixed(1)} s`;
      return `Replay · ${ghosts} ${ghosts === 1 ? 'ghost' : 'ghosts'} · ${clock}`;
    });
    this.#replay.hidden = lines.length === 0;
    setText(this.#replay, lines.join('\n'));
  }
}
