/** @import { Status } from '../src/index.js' */
/** @import { Identity } from './identity.js' */

import { byId, setText } from './dom.js';

/**
 * Says in the header who the server takes this page for, and offers a guest the other role.
 * @param {Status | null} status null while the page is in no world
 * @param {Identity} identity
 */
export function showBadge(status, { token, asksToSpectate }) {
  const role = status ? (status.isSpectator ? 'spectator' : 'player') : '';
  document.body.dataset.role = role;
  byId('badge').hidden = !status;
  setText(byId('player-id'), status?.playerId ?? '');
  byId('player-id').title = status?.playerId ?? '';
  setText(byId('role'), role);

  // If the game gave a role that was not asked for, then asking for that role would change nothing.
  byId('switch-role').hidden = token !== null || status?.isSpectator !== asksToSpectate;
  setText(byId('switch-role'), asksToSpectate ? 'Play' : 'Spectate');
  const why = token === null ? 'This page asked to spectate' : 'A page with a token cannot ask to spectate';
  setText(byId('role-note'), asksToSpectate && role === 'player' ? `${why}, and the game made it a player. Others can see it.` : '');
}
