/** @import { Actor, ThrongClient } from '../../src/index.js' */

import { element, isCommandKey, setText } from '../dom.js';
import { load, save } from '../tab-storage.js';
import { ChatQueue } from './chat-queue.js';
import { explain } from './refusals.js';

const MAX_LINES = 50;
const MAX_LINE_CHARS = 200;
const MAX_PARTY_BYTES = 24;
const STORAGE_KEY = 'throng-arena-chat';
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
  /** The player whose party and channel have been restored from the tab's storage. */
  #player = '';
  /** Whether the last thing typed was a faulty command. The player may think that it has changed the channel. */
  #isAfterFault = false;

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
      this.#choose(this.#queue.party, this.#toParty ? '' : this.#queue.party);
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
    this.#restore();
    const party = this.#me()?.get('chat.partyName') ?? '';
    if (party !== this.#party) this.#note(party ? `You are in the party ${party}` : 'You have left the party');
    this.#party = party;
    this.#channelButton.disabled = !this.#queue.party && !this.#toParty;
    this.#channelButton.classList.toggle('to-party', this.#toParty !== '');
    setText(this.#channelButton, this.#toParty ? `Party ${this.#toParty}` : 'Team');
    const { waiting } = this.#queue;
    this.#waiting.hidden = waiting.length === 0;
    setText(this.#waiting, `Sending: ${waiting.join(' · ')}`);
  }

  /** The server forgets a player's party when the player leaves, so after a reload or a rejoin the page joins it again. */
  #restore() {
    const player = this.#me()?.get('name');
    if (!player || player === this.#player) return;
    this.#player = player;
    const kept = load(STORAGE_KEY);
    if (kept.player !== player || !kept.party) return;
    this.#toParty = kept.toParty;
    this.#queue.add({ join: kept.party });
  }

  /**
   * @param {string} party that the player wants to be in
   * @param {string} toParty that the next line is for, or empty for the team
   */
  #choose(party, toParty) {
    this.#toParty = toParty;
    this.#isAfterFault = false;
    save(STORAGE_KEY, { player: this.#player, party, toParty });
  }

  /** @param {KeyboardEvent} event */
  #open(event) {
    // Only the keyboard can focus a control (see `keepFocusOffControls`), and then Enter presses it.
    const isOpener = event.code === 'KeyY' || (event.key === 'Enter' && !controlAt(event));
    if (!isOpener || !isCommandKey(event) || event.repeat) return;
    event.preventDefault();
    this.#input.focus();
  }

  /** A faulty command stays in the field, to be corrected. A line that is typed in its place needs a second Enter. */
  #submit() {
    this.#restore();
    const text = this.#input.value.trim();
    const [, command, party] = COMMAND.exec(text) ?? [];
    if (command && command.toLowerCase() !== '/party') return this.#refuse(`There is no command ${command}. Use /party NAME to join a party, or /party to leave it`);
    if (new TextEncoder().encode(party).length > MAX_PARTY_BYTES) return this.#refuse(`A party's name has up to ${MAX_PARTY_BYTES} bytes`);
    if (!command && text && this.#isAfterFault) {
      this.#isAfterFault = false;
      return this.#note(`Not sent yet, since your last command failed. Press Enter again to send it to ${this.#toParty ? `the party ${this.#toParty}` : 'your team'}`);
    }
    if (command) {
      this.#choose(party, party);
      this.#queue.add({ join: party });
    } else if (text) {
      this.#queue.add({ party: this.#toParty, text });
    }
    this.#input.value = '';
    this.#input.blur();
    this.show();
  }

  /** @param {string} complaint */
  #refuse(complaint) {
    this.#isAfterFault = true;
    this.#note(complaint);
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
