/** @import { Actor, ThrongClient } from '../../src/index.js' */

import { element, isCommandKey, setText } from '../dom.js';
import { ChatQueue } from './chat-queue.js';
import { explain } from './refusals.js';

const MAX_LINES = 50;
const MAX_LINE_CHARS = 200;
const MAX_PARTY_BYTES = 24;
const COMMAND = /^(\/\S*)\s*(.*)$/s;

/** Team and party chat: the lines, and the field to type in. */
export class Chat {
  #lines = element('div', 'lines');
  #waiting = element('p', 'waiting clip');
  #channelButton = /** @type {HTMLButtonElement} */ (element('button', 'clip'));
  #input = /** @type {HTMLInputElement} */ (element('input'));
  #form = element('form', 'panel', this.#channelButton, this.#input);
  panel = element('div', 'chat', this.#lines, this.#waiting, this.#form);
  #me;
  #queue;
  /** The party that the server last said the player is in. */
  #party = '';
  /** The party that the next line is for, or empty for the team. Only the player changes it, so no line reaches the team by surprise. */
  #toParty = '';

  /**
   * @param {ThrongClient} client
   * @param {() => Actor | null} me
   * @param {() => void} onTyping
   * @param {AbortSignal} signal
   */
  constructor(client, me, onTyping, signal) {
    this.#me = me;
    this.#queue = new ChatQueue(me, (entry, failure) => {
      if (failure) this.#noteUnsent('join' in entry ? `/party ${entry.join}` : entry.text, failure);
      this.show();
    });
    const input = this.#input;
    Object.assign(input, { maxLength: MAX_LINE_CHARS, placeholder: 'Enter to chat, /party NAME to join one', autocomplete: 'off', ariaLabel: 'Chat' });
    Object.assign(this.#channelButton, { type: 'button', title: 'Switch between your team and your party' });
    this.#lines.role = 'log';
    this.#channelButton.addEventListener('click', () => {
      this.#toParty = this.#toParty ? '' : this.#queue.party;
      this.show();
      input.focus();
    });
    input.addEventListener('focus', onTyping);
    input.addEventListener('keydown', (event) => event.key === 'Escape' && input.blur());
    this.#form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#submit();
    });
    addEventListener('keydown', (event) => this.#open(event), { signal });
    addEventListener('mousedown', keepFocusOffControls, { signal });
    client.on('refused', ({ name, argument, reason }) => {
      if (name.startsWith('chat.')) this.#noteUnsent(name === 'chat.joinParty' ? `/party ${argument}` : argument, reason);
    });
    client.on('call', ({ name, argument, caller }) => {
      if (name === 'chat.team' || name === 'chat.party') this.#add(name.slice('chat.'.length), caller?.playerId ?? 'server', argument);
    });
    this.show();
  }

  /** Shows where the next line will go, the lines that wait, and each change of party that the server has made. */
  show() {
    const party = this.#me()?.get('chat.partyName') ?? '';
    if (party !== this.#party) this.#note(party ? `You are in the party ${party}` : 'You have left the party');
    this.#party = party;
    this.#channelButton.disabled = !this.#queue.party && !this.#toParty;
    setText(this.#channelButton, this.#toParty ? `Party ${this.#toParty}` : 'Team');
    const { waiting } = this.#queue;
    this.#waiting.hidden = waiting.length === 0;
    setText(this.#waiting, `Sending: ${waiting.join(' · ')}`);
  }

  /** @param {KeyboardEvent} event */
  #open(event) {
    // Only the keyboard can focus a control (see `keepFocusOffControls`), and then Enter presses it.
    const isOpener = event.code === 'KeyY' || (event.key === 'Enter' && !controlAt(event));
    if (!isOpener || !isCommandKey(event) || event.repeat) return;
    event.preventDefault();
    this.#input.focus();
  }

  /** A faulty command stays in the field, to be corrected. */
  #submit() {
    const text = this.#input.value.trim();
    const [, command, party] = COMMAND.exec(text) ?? [];
    if (command && command.toLowerCase() !== '/party') return this.#note(`There is no command ${command}. Use /party NAME to join a party, or /party to leave it`);
    if (new TextEncoder().encode(party).length > MAX_PARTY_BYTES) return this.#note(`A party's name has up to ${MAX_PARTY_BYTES} bytes`);
    if (command) {
      this.#toParty = party;
      this.#queue.add({ join: party });
    } else if (text) {
      this.#queue.add({ party: this.#toParty, text });
    }
    this.#input.value = '';
    this.#input.blur();
    this.show();
  }

  /**
   * @param {string} text
   * @param {string} reason
   */
  #noteUnsent(text, reason) {
    this.#note(`Not sent (${explain(reason)}): ${text}`);
  }

  /** @param {string} text */
  #note(text) {
    this.#add('note', '', text);
  }

  /**
   * @param {string} channel
   * @param {string} speaker empty for a note
   * @param {string} text
   */
  #add(channel, speaker, text) {
    const lines = this.#lines;
    // Isolated, so that right-to-left marks in one cannot reorder the other.
    const label = speaker ? [element('small', '', channel), element('bdi', 'speaker', speaker)] : [];
    lines.append(element('p', channel, ...label, element('bdi', 'said', text)));
    if (lines.childElementCount > MAX_LINES) lines.firstElementChild?.remove();
    lines.scrollTop = lines.scrollHeight;
  }
}

/** @param {Event} event */
function controlAt({ target }) {
  return target instanceof Element ? target.closest('button, a, summary') : null;
}

/**
 * A click works a control without focusing it, so that the next Enter or Space is the game's.
 * @param {MouseEvent} event
 */
function keepFocusOffControls(event) {
  if (!controlAt(event)) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
